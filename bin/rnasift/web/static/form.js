// Sends the form without leaving the page, so that what was typed is kept, and follows the job.

const POLL_MS = 400;
const PROGRESS = { waiting: "Waiting for other jobs…", running: "Scoring…" };
const byId = (id) => document.getElementById(id);
const form = document.querySelector("form");

async function ask(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server did not answer. It may have been stopped.");
  });
  if (response.status === 413) throw new Error(form.dataset.tooLarge);
  if (!response.ok) throw new Error((await response.json()).message);
  return response;
}

/** Runs the work with the form's button off, and shows any failure beside the form. */
async function attempt(work) {
  byId("error").hidden = true;
  byId("submit").disabled = true;
  try {
    await work();
  } catch (error) {
    byId("error").textContent = error.message;
    byId("error").hidden = false;
    byId("error").scrollIntoView({ block: "nearest" });
  } finally {
    byId("submit").disabled = false;
    byId("progress").textContent = "";
  }
}

async function submit() {
  byId("results").hidden = true;
  history.replaceState(null, "", location.pathname);
  const size = new Blob([byId("text").value, ...byId("file").files]).size;
  if (size > Number(form.dataset.mostBytes)) throw new Error(form.dataset.tooLarge);
  byId("progress").textContent = "Sending…";
  const { token } = await (await ask("jobs", { method: "POST", body: new FormData(form) })).json();
  history.replaceState(null, "", `#${token}`);
  await follow(token);
}

async function follow(token) {
  const url = `jobs/${encodeURIComponent(token)}`;
  for (;;) {
    const job = await (await ask(url)).json();
    if (job.state === "failed") throw new Error(job.message);
    if (job.state === "done") break;
    byId("progress").textContent = PROGRESS[job.state];
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  byId("explorer").src = byId("keep").href = `${url}/explorer`;
  byId("scores").href = `${url}/scores`;
  byId("results").hidden = false;
  byId("results").scrollIntoView();
}

function removeFile() {
  byId("file").value = "";
  byId("remove").hidden = true;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(submit);
});
byId("example").addEventListener("click", async () => {
  byId("text").value = await (await ask("example")).text();
  byId("kind").value = "";
  removeFile();
});
byId("file").addEventListener("change", () => (byId("remove").hidden = byId("file").files.length === 0));
byId("remove").addEventListener("click", removeFile);
if (location.hash) attempt(() => follow(location.hash.slice(1)));
