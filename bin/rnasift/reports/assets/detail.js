// Everything that is known of one record.

const EVIDENCE = {
  sequence: "its spliced sequence alone",
  exons: "its sequence and exon structure",
  span: "its unspliced genomic span",
};
const BIOTYPE_SOURCES = {
  annotation: "from the annotation",
  header: "from the FASTA header",
  coding_potential: "guessed from coding potential",
};
const HOST_MODELS = { cp_pcg: "Coding-gene model", cp_lncrna: "lncRNA model" };

function describe(record, classes) {
  const scored = record.status === "ok";
  return html(
    "div",
    {},
    html("h2", {}, record.id),
    facts(record),
    !scored && html("p", { class: "notice" }, `Not scored: ${inWords(record.status)}.`),
    scored &&
      (record.ptrna_call
        ? [ptrnaSection(record, classes), circSection(record)]
        : [circSection(record), ptrnaSection(record, classes)]),
  );
}

function facts(record) {
  const source = BIOTYPE_SOURCES[record.biotype_source];
  const ties = record.tied_transcripts > 1 ? ` (one of ${record.tied_transcripts} that fit)` : "";
  const tail = record.polya_tail ? `, without its poly(A) tail of ${record.polya_tail}` : "";
  const rows = {
    Gene: [...new Set([record.gene_name, record.gene_id].filter(known))].join(", "),
    Transcript: record.transcript_id !== record.id && record.transcript_id && record.transcript_id + ties,
    Biotype: record.biotype && inWords(record.biotype) + (source ? `, ${source}` : ""),
    Position: record.chrom && `${position(record.chrom, record.start, record.end)} (${record.strand ?? "."})`,
    Length: known(record.length) && `${grouped(record.length)} nt${tail}`,
    Reads: known(record.reads) && grouped(record.reads),
    TPM: known(record.tpm) && `${record.tpm}`,
    "Scored on": record.status === "ok" && EVIDENCE[record.evidence],
  };
  const given = Object.entries(rows).filter(([, value]) => value);
  return html(
    "dl",
    {},
    given.map(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]),
  );
}

function meter(record, column, title, { aside = false, remark = null } = {}) {
  if (!known(record[column])) return null;
  const rate = record[`${column}_fpr`];
  return html(
    "div",
    { class: aside ? "meter aside" : "meter", "data-score": column },
    html("span", {}, title, " ", remark && html("span", { class: aside ? "muted" : "pill" }, remark)),
    html(
      "span",
      {},
      html("b", {}, record[column].toFixed(3)),
      known(rate) && html("span", { class: "muted" }, ` · FPR ${percent(rate)}`),
    ),
    bar(record[column]),
  );
}

function circVerdict(record) {
  if (record.kind === "circle") return "How much this looks like a known circRNA. Use it to rank, beside the reads.";
  if (record.circ_call) return "Called as a circRNA host: it resembles genes that make circles.";
  return record.circ_call === false ? "Not called as a circRNA host." : "No call is made for this record.";
}

function circSection(record) {
  const meters = Object.entries(HOST_MODELS)
    .sort(([first], [second]) => (second === record.ranked_by) - (first === record.ranked_by))
    .map(([column, title]) => {
      const applies = column === record.ranked_by;
      const role = record.circ_classifier ? "applies" : "used to rank";
      return meter(record, column, title, { aside: !applies, remark: applies ? role : "(does not apply)" });
    });
  const exons = exonView(record);
  if (!meters.some(known) && !record.circ_note && !exons) return null;
  return html(
    "section",
    { class: "circ" },
    html("h3", {}, "Circular RNA"),
    meters.some(known) && html("p", {}, circVerdict(record)),
    meters,
    meter(record, "sp_circ", "Stem-cell expression"),
    record.circ_note && html("small", {}, `Note: ${record.circ_note}`),
    exons,
  );
}

function exonView(record) {
  if (record.evidence !== "exons" || !record.exon_starts) return null;
  return record.kind === "circle" ? circleView(record) : hostView(record);
}

function circleView(record) {
  const within =
    record.host_exon_starts &&
    record.host_exon_starts.includes(record.start) &&
    record.host_exon_ends.includes(record.end);
  const host = within && exonsOf(record.host_exon_starts, record.host_exon_ends, record.strand);
  const covered = (exon) => exon.start >= record.start && exon.end <= record.end;
  // A circle that skips or keeps something that its host does not is drawn with its own exons.
  const fits = within && host.filter(covered).length === record.exon_starts.length;
  const exons = fits ? host : exonsOf(record.exon_starts, record.exon_ends, record.strand);
  const circle = { first_exon: exons.findIndex(covered) + 1, last_exon: exons.findLastIndex(covered) + 1 };
  const caption = fits ? `The circle is ${exonRange(circle)} of its host transcript.` : "The circle's own exons.";
  return [drawExons(exons, [circle], 0), html("small", {}, `${caption} Not to scale.`)];
}

const exonRange = ({ first_exon: first, last_exon: last }) =>
  first === last ? `exon ${first}` : `exons ${first}–${last}`;

function hostView(record) {
  const exons = exonsOf(record.exon_starts, record.exon_ends, record.strand);
  const circles = record.backsplices ?? [];
  const drawing = html("div");
  const rows = circles.map((circle, index) => {
    const own = exons.slice(circle.first_exon - 1, circle.last_exon);
    const ends = [own[0], own.at(-1)].flatMap((exon) => [exon.start, exon.end]);
    const cells = [
      exonRange(circle),
      position(record.chrom, Math.min(...ends), Math.max(...ends)),
      grouped(own.reduce((sum, exon) => sum + exon.end - exon.start, 0)),
      percent(circle.probability),
    ];
    const show = () => choose(index);
    return html(
      "tr",
      { tabindex: 0, mouseenter: show, focus: show },
      cells.map((cell) => html("td", {}, cell)),
    );
  });
  function choose(chosen) {
    drawing.replaceChildren(drawExons(exons, circles, chosen));
    rows.forEach((row, index) => row.classList.toggle("chosen", index === chosen));
  }
  choose(0);
  if (!circles.length) return [drawing, html("small", {}, "No back-splice is proposed for these exons.")];
  const titles = ["Likely circle", "Position", "nt", "Chance"].map((title) => html("th", {}, title));
  return [
    drawing,
    html(
      "div",
      { class: "table-frame" },
      html("table", { class: "backsplices" }, html("thead", {}, html("tr", {}, titles)), html("tbody", {}, rows)),
    ),
    html(
      "small",
      {},
      "The chance that each is a known circle, if the gene is a host at all. The drawing is not to scale.",
    ),
  ];
}

function ptrnaSection(record, classes) {
  if (record.ptrna_note) {
    return html("section", { class: "ptrna" }, html("h3", {}, "ptRNA"), html("p", {}, `It was ${record.ptrna_note}.`));
  }
  if (!known(record.ptrna)) return null;
  const called = `Called: ${record.ptrna_class ? `most like ${inWords(record.ptrna_class)}` : "likely to be a ptRNA"}.`;
  return html(
    "section",
    { class: "ptrna" },
    html("h3", {}, "ptRNA"),
    html("p", {}, record.ptrna_call ? called : "Not called as a ptRNA."),
    meter(record, "ptrna", "ptRNA model"),
    record.ptrna_strand === "reverse" &&
      html("small", {}, "These results describe the reverse complement of the record."),
    record.ptrna_call && [classView(record, classes), structureView(record)].flat(),
  );
}

function classView(record, classes) {
  const rows = classes
    .map((name) => [name, record[`prob_${name}`]])
    .filter(([, chance]) => known(chance))
    .sort((first, second) => second[1] - first[1])
    .map(([name, chance]) => [html("span", {}, inWords(name)), bar(chance), html("span", {}, chance.toFixed(2))]);
  return (
    rows.length > 0 && [
      html("small", {}, "Probability of each class, if it is a ptRNA"),
      html("div", { class: "classes" }, rows),
    ]
  );
}

function structureView(record) {
  if (!record.layout) return html("small", {}, "No structure was computed for this record.");
  const bases = record.sequence.replaceAll("T", "U");
  return [
    drawStructure(bases, record.structure, record.layout),
    html(
      "small",
      {},
      `Minimum free energy ${record.mfe.toFixed(1).replace("-", "−")} kcal/mol. Folded and laid out by ViennaRNA.`,
    ),
    html(
      "details",
      {},
      html("summary", {}, "Sequence and dot-bracket"),
      html("pre", {}, `${bases}\n${record.structure}`),
    ),
  ];
}
