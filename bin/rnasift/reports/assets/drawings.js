// A transcript's exons with its back-splices, and a secondary structure.

const EXONS_WIDTH = 440;

/** Exons from 5' to 3', each with its genomic start and end. */
function exonsOf(starts, ends, strand) {
  const exons = starts.map((start, index) => ({ start, end: ends[index] }));
  return strand === "-" ? exons.reverse() : exons;
}

/** Widths follow the square root of length, so that small exons stay visible. Introns are all one width. */
function placeExons(exons) {
  const margin = 16;
  const room = EXONS_WIDTH - 2 * margin;
  const gap = Math.min(18, (0.35 * room) / exons.length);
  const weights = exons.map((exon) => Math.sqrt(exon.end - exon.start));
  const unit = (room - gap * (exons.length - 1)) / weights.reduce((sum, weight) => sum + weight);
  let right = margin - gap;
  return weights.map((weight) => ({ left: (right += gap), right: (right += weight * unit) }));
}

/** Each arc runs from the end of a circle's last exon back to the start of its first. */
function drawExons(exons, circles, chosen) {
  const boxes = placeExons(exons);
  const top = circles.length ? 62 : 4;
  const inside = (number) =>
    circles.length && number >= circles[chosen].first_exon && number <= circles[chosen].last_exon;
  const arcs = circles.map((circle, index) => {
    const [from, to] = [boxes[circle.last_exon - 1].right, boxes[circle.first_exon - 1].left];
    const peak = top - Math.min(78, 24 + (from - to) / 3.5);
    const d = `M${from} ${top}C${from} ${peak} ${to} ${peak} ${to} ${top}`;
    return svg("path", { d, class: index === chosen ? "arc chosen" : "arc" });
  });
  let labelled = -Infinity;
  const blocks = boxes.map(({ left, right }, index) => {
    const middle = (left + right) / 2;
    const hasRoom = middle - labelled > 8 + 5 * `${index + 1}`.length;
    if (hasRoom) labelled = middle;
    const title = svg("title", {}, `Exon ${index + 1}: ${grouped(exons[index].end - exons[index].start)} nt`);
    const shape = { x: left, y: top, width: right - left, height: 16, rx: 1.5 };
    return [
      svg("rect", { ...shape, class: inside(index + 1) ? "exon inside" : "exon" }, title),
      hasRoom && svg("text", { x: middle, y: top + 29 }, `${index + 1}`),
    ];
  });
  return svg(
    "svg",
    { class: "exons", viewBox: `0 0 ${EXONS_WIDTH} ${top + 33}`, role: "img", "aria-label": "Exons and back-splices" },
    svg("path", { class: "intron", d: `M${boxes[0].left} ${top + 8}H${boxes.at(-1).right}` }),
    svg("text", { x: 6, y: top + 12 }, "5′"),
    svg("text", { x: EXONS_WIDTH - 6, y: top + 12 }, "3′"),
    arcs,
    blocks,
  );
}

/** The layout's points, turned if need be so that the drawing is wider than it is tall. */
function pointsOf(layout) {
  const steps = layout.split(" ").map(Number);
  const points = [];
  for (let index = 0, x = 0, y = 0; index < steps.length; index += 2) {
    points.push([(x += steps[index]), (y += steps[index + 1])]);
  }
  return extent(points, 1).size > extent(points, 0).size ? points.map(([x, y]) => [-y, x]) : points;
}

function extent(points, axis) {
  const values = points.map((point) => point[axis]);
  const low = Math.min(...values) - 28;
  return { low, size: Math.max(...values) + 28 - low };
}

function drawStructure(bases, structure, layout) {
  const points = pointsOf(layout);
  const [across, down] = [extent(points, 0), extent(points, 1)];
  // Past this size letters would be too small to read, and the bare lines are clearer.
  const shrink = Math.max(1, Math.max(across.size, down.size) / 440);
  const lettered = shrink < 2;
  const open = [];
  const pairs = [];
  [...structure].forEach((symbol, index) => {
    if (symbol === "(") open.push(index);
    if (symbol === ")") pairs.push(`M${points[open.pop()]}L${points[index]}`);
  });
  const endLabel = (text, [x, y], [nextX, nextY]) =>
    svg(
      "text",
      { class: "end", x: x + shrink * (x - nextX), y: y + shrink * (y - nextY), style: `font-size: ${12 * shrink}px` },
      text,
    );
  return svg(
    "svg",
    {
      class: lettered ? "structure" : "structure outline",
      viewBox: `${across.low} ${down.low} ${across.size} ${down.size}`,
      style: `max-width: ${1.6 * across.size}px; margin-inline: auto`,
      role: "img",
      "aria-label": "Secondary structure",
    },
    svg("path", { class: "backbone", d: `M${points.join("L")}` }),
    svg("path", { class: "pairs", d: pairs.join("") }),
    lettered &&
      points.map(([x, y], index) => [
        svg("circle", { cx: x, cy: y, r: 5.8, class: structure[index] === "." ? null : "paired" }),
        svg("text", { x, y }, bases[index], svg("title", {}, `${bases[index]}${index + 1}`)),
      ]),
    endLabel("5′", points[0], points[1]),
    endLabel("3′", points.at(-1), points.at(-2)),
  );
}
