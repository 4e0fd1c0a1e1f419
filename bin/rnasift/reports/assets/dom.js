// Elements and numbers. Text only ever enters the page as text nodes.

const byId = (id) => document.getElementById(id);
const known = (value) => value !== null && value !== undefined;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (known(value)) node.setAttribute(name, value);
  }
  node.append(...children.flat(2).filter((child) => known(child) && child !== false));
  return node;
}

const html = (name, attributes = {}, ...children) => fill(document.createElement(name), attributes, children);
const svg = (name, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

const bar = (share) => html("span", { class: "bar" }, html("span", { style: `width: ${100 * share}%` }));
const grouped = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 });
const inWords = (code) => code.replaceAll("_", " ").replace(/^RNase(?=\w)/, "RNase ");
const percent = (share) => `${(100 * share).toLocaleString("en", { maximumSignificantDigits: share > 0.99 ? 4 : 2 })}%`;

// Positions are shown as a genome browser takes them: from 1, with both ends included.
const position = (chrom, start, end) => `${chrom}:${grouped(start + 1)}-${grouped(end)}`;
