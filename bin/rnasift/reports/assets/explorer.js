// The table of records: search, filters, sorting and pages.

const PAGE_ROWS = 20;
const { about, total: sampleSize, columns } = JSON.parse(byId("data").textContent);
const fields = Object.entries(columns);
const records = columns.id.map((_, index) => Object.fromEntries(fields.map(([name, values]) => [name, values[index]])));
const view = { matching: records, page: 0, column: null, descending: false, chosen: null };

const scoreCell = (score) => html("span", { class: "score" }, score.toFixed(3), bar(score));
const examinedScore = (record) => (record.ptrna_note ? null : record.ptrna);
const pill = (style, text) => html("span", { class: `pill ${style}` }, text);

function callOf(record) {
  if (record.status !== "ok") return "not scored";
  return (
    [record.circ_call && "host", record.ptrna_call && (record.ptrna_class ?? "ptRNA")].filter(Boolean).join(" ") || null
  );
}

function callCell(call, record) {
  if (record.status !== "ok") return pill("skipped", call);
  return [
    record.circ_call && pill("circ", "host"),
    record.ptrna_call && pill("ptrna", inWords(record.ptrna_class ?? "ptRNA")),
  ];
}

const COLUMNS = [
  { title: "#", value: (record) => record.number, style: "number faint optional", hint: "Place in the input" },
  { title: "Id", value: (record) => record.id, style: "name" },
  { title: "Gene", value: (record) => record.gene_name ?? record.gene_id, style: "words roomy" },
  { title: "Biotype", value: (record) => record.biotype, cell: inWords, style: "words optional" },
  { title: "Length", value: (record) => record.length, cell: grouped, style: "number spare", highFirst: true },
  { title: "Reads", value: (record) => record.reads, cell: grouped, style: "number", highFirst: true },
  { title: "TPM", value: (record) => record.tpm, cell: grouped, style: "number roomy", highFirst: true },
  {
    title: "circRNA",
    value: (record) => record.circ_score,
    cell: scoreCell,
    style: "circ",
    highFirst: true,
    hint: "The score that fits the gene's biotype",
  },
  {
    title: "FPR",
    value: (record) => record.circ_score_fpr,
    cell: percent,
    style: "spare",
    hint: "The false-positive rate of the circRNA score. Unlike scores, rates compare across biotypes",
  },
  { title: "ptRNA", value: examinedScore, cell: scoreCell, style: "ptrna", highFirst: true },
  { title: "Call", value: callOf, cell: callCell },
].filter((column) => records.some((record) => known(column.value(record))));

const SUBSETS = [
  ["All records", () => true],
  ["Called circRNA hosts", (record) => record.circ_call],
  ["Called ptRNAs", (record) => record.ptrna_call],
  ...about.classes.map((name) => [`Called ${inWords(name)}`, (record) => record.ptrna_class === name]),
  ["Not scored", (record) => record.status !== "ok"],
].filter(([, test], index) => index === 0 || records.some(test));

/** Text matches ids and genes; `chr1:100-200` also matches whatever overlaps it. */
function searchFor(query) {
  const text = query.trim().toLowerCase();
  const [, chrom, from, to = from] = text.replaceAll(",", "").match(/^(.+):(\d+)(?:-(\d+))?$/) ?? [];
  const named = (record) =>
    [record.id, record.gene_name, record.gene_id, record.transcript_id].some((name) =>
      name?.toLowerCase().includes(text),
    );
  const bare = (name) => name?.toLowerCase().replace(/^chr/, "");
  const placed = (record) =>
    chrom && bare(record.chrom) === bare(chrom) && record.start < Number(to) && record.end >= Number(from);
  return (record) => named(record) || placed(record) || record.chrom?.toLowerCase() === text;
}

function inOrder(matching) {
  if (!view.column) return matching;
  const collator = new Intl.Collator("en", { numeric: true });
  const sign = view.descending ? -1 : 1;
  const { value } = view.column;
  const compare = (first, second) => (typeof first === "number" ? first - second : collator.compare(first, second));
  const present = matching.filter((record) => known(value(record)));
  present.sort((first, second) => sign * compare(value(first), value(second)));
  return [...present, ...matching.filter((record) => !known(value(record)))];
}

function refresh() {
  const found = searchFor(byId("search").value);
  const [, inSubset] = SUBSETS[byId("show").selectedIndex];
  const biotype = byId("biotype").value;
  view.matching = inOrder(
    records.filter((record) => inSubset(record) && (!biotype || record.biotype === biotype) && found(record)),
  );
  choose(view.matching[0]);
  turnTo(0);
}

function sortBy(column) {
  view.descending = column === view.column ? !view.descending : Boolean(column.highFirst);
  view.column = column;
  for (const [index, cell] of [...byId("records").tHead.rows[0].cells].entries()) {
    cell.ariaSort = COLUMNS[index] !== column ? null : view.descending ? "descending" : "ascending";
  }
  refresh();
}

function turnTo(page) {
  view.page = page;
  const first = page * PAGE_ROWS;
  const shown = view.matching.slice(first, first + PAGE_ROWS);
  const total = view.matching.length;
  const nothing =
    records.length < sampleSize
      ? "No record on this page matches. It may be in the full score table."
      : "No record matches.";
  byId("records").tBodies[0].replaceChildren(...shown.map(rowOf));
  byId("position").textContent = total
    ? `${grouped(first + 1)}–${grouped(first + shown.length)} of ${grouped(total)}`
    : nothing;
  byId("previous").disabled = page === 0;
  byId("next").disabled = first + PAGE_ROWS >= total;
  byId("save-tsv").disabled = byId("save-xlsx").disabled = total === 0;
}

function rowOf(record) {
  const cells = COLUMNS.map(({ value, cell = String, style }) => {
    const content = value(record);
    return html(
      "td",
      { class: style, title: typeof content === "string" ? content : null },
      known(content) && cell(content, record),
    );
  });
  const click = ({ currentTarget: row }) => {
    for (const other of row.parentNode.rows) other.ariaCurrent = other === row;
    open(record);
  };
  return html("tr", { tabindex: 0, "aria-current": record === view.chosen, click, keydown: step }, cells);
}

function step(event) {
  const row = event.currentTarget;
  const target = { Enter: row, ArrowUp: row.previousSibling, ArrowDown: row.nextSibling }[event.key];
  if (!target) return;
  event.preventDefault();
  target.focus();
  target.click();
}

function choose(record) {
  view.chosen = record;
  byId("record").replaceChildren(
    record ? describe(record, about.classes) : html("p", { class: "muted" }, "No record to show."),
  );
}

/** On a narrow window the detail covers the table until it is closed. */
function open(record) {
  choose(record);
  byId("detail").classList.add("open");
  byId("detail").scrollTop = 0;
}

function followLink() {
  const index = view.matching.findIndex((record) => `#${record.number}` === location.hash);
  if (index < 0) return;
  open(view.matching[index]);
  turnTo(Math.floor(index / PAGE_ROWS));
}

const biotypes = [...new Set(records.map((record) => record.biotype).filter(known))].sort();
const titles = COLUMNS.map((column) =>
  html(
    "th",
    { class: column.style?.replace(/name|words/, "") },
    html("button", { title: column.hint, click: () => sortBy(column) }, column.title),
  ),
);
byId("records").tHead.append(html("tr", {}, titles));
byId("show").append(...SUBSETS.map(([title]) => html("option", {}, title)));
byId("biotype").append(
  html("option", { value: "" }, "All biotypes"),
  ...biotypes.map((name) => html("option", { value: name }, inWords(name))),
);
byId("biotype").hidden = biotypes.length === 0;
for (const id of ["search", "show", "biotype"]) byId(id).addEventListener("input", refresh);
byId("previous").addEventListener("click", () => turnTo(view.page - 1));
byId("next").addEventListener("click", () => turnTo(view.page + 1));
byId("close").addEventListener("click", () => byId("detail").classList.remove("open"));
byId("save-tsv").addEventListener("click", () =>
  save(`${about.sample}.selection.tsv`, asTsv(view.matching, about.columns, about.userText)),
);
byId("save-xlsx").addEventListener("click", () =>
  save(`${about.sample}.selection.xlsx`, asWorkbook(view.matching, about.columns)),
);
addEventListener("hashchange", followLink);
refresh();
followLink();
