// Records as a TSV file or an Excel workbook. Neither lets a spreadsheet run an id as a formula.

function save(name, parts) {
  const url = URL.createObjectURL(new Blob(parts));
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

function asTsv(records, columns, userText) {
  const cell = (value, column) => (userText.includes(column) && /^[=+\-@"]/.test(value) ? `'${value}` : value);
  const rows = records.map((record) => columns.map((column) => cell(record[column] ?? "NA", column)));
  return [columns, ...rows].map((row) => `${row.join("\t")}\n`);
}

/** A workbook's cells have types, so only here do ids such as 007 and SEPT2 stay as they are. */
function asWorkbook(records, columns) {
  const escape = (text) =>
    text
      .replace(/[&<>]/g, (symbol) => `&#${symbol.charCodeAt(0)};`)
      .replace(/[\0-\x1f]|_(?=x[\da-f]{4}_)/gi, (symbol) => `_x${symbol.charCodeAt(0).toString(16).padStart(4, "0")}_`);
  const cell = (value) => {
    if (typeof value === "string") return `<c t="inlineStr"><is><t>${escape(value)}</t></is></c>`;
    if (typeof value === "boolean") return `<c t="b"><v>${Number(value)}</v></c>`;
    return known(value) ? `<c><v>${value}</v></c>` : "<c/>";
  };
  const rows = [columns, ...records.map((record) => columns.map((column) => record[column]))];
  const schemas = "http://schemas.openxmlformats.org";
  const sheets = `xmlns="${schemas}/spreadsheetml/2006/main"`;
  const relations = `${schemas}/officeDocument/2006/relationships`;
  const relation = (type, target) =>
    `<Relationships xmlns="${schemas}/package/2006/relationships">` +
    `<Relationship Id="r1" Type="${relations}/${type}" Target="${target}"/></Relationships>`;
  const part = (name, type) =>
    `<Override PartName="/xl/${name}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  return zip({
    "[Content_Types].xml":
      `<Types xmlns="${schemas}/package/2006/content-types">` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      `${part("workbook", "sheet.main")}${part("worksheets/sheet1", "worksheet")}</Types>`,
    "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/sheet1.xml"),
    "xl/workbook.xml": `<workbook ${sheets} xmlns:r="${relations}"><sheets><sheet name="scores" sheetId="1" r:id="r1"/></sheets></workbook>`,
    "xl/worksheets/sheet1.xml": `<worksheet ${sheets}><sheetData>${rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("")}</sheetData></worksheet>`,
  });
}

/** An uncompressed ZIP archive. */
function zip(files) {
  const two = (number) => [number & 255, (number >>> 8) & 255];
  const four = (number) => [...two(number), ...two(number >>> 16)];
  const entries = [];
  const directory = [];
  let offset = 0;
  for (const [path, text] of Object.entries(files)) {
    const [name, data] = [path, text].map((value) => new TextEncoder().encode(value));
    const sizes = [crc32(data), data.length, data.length].flatMap(four);
    const fields = [...[20, 0, 0, 0, 33].flatMap(two), ...sizes, ...two(name.length), ...two(0)];
    const head = Uint8Array.of(...four(0x04034b50), ...fields, ...name);
    directory.push(...four(0x02014b50), ...two(20), ...fields, ...Array(10).fill(0), ...four(offset), ...name);
    entries.push(head, data);
    offset += head.length + data.length;
  }
  const count = two(Object.keys(files).length);
  const end = [
    ...four(0x06054b50),
    ...four(0),
    ...count,
    ...count,
    ...four(directory.length),
    ...four(offset),
    ...two(0),
  ];
  return [...entries, Uint8Array.from([...directory, ...end])];
}

function crc32(bytes) {
  const table = Int32Array.from({ length: 256 }, (_, value) => {
    for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
    return value;
  });
  return ~bytes.reduce((crc, byte) => table[(crc ^ byte) & 255] ^ (crc >>> 8), -1);
}
