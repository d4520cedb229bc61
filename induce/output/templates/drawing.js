// The parts of a tree's drawing, for the report and the editor: columns, arcs and a derivation's steps.
const FONTS = {
  word: "16px system-ui, sans-serif",
  label: "12px system-ui, sans-serif",
  small: "11px system-ui, sans-serif",
  category: "13px monospace",
};
const GAP = 14, ARC = 12, ROW = 27, LINE = 15;
const ruler = document.createElement("canvas").getContext("2d");

function shape(name, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

function widthOf(text, font) {
  ruler.font = FONTS[font];
  return Math.ceil(ruler.measureText(text).width);
}

function label(x, y, text, font, kind = "") {
  const node = shape("text", { x, y, class: `${font} ${kind}` }, text);
  node.style.font = FONTS[font];
  return node;
}

// The steps of a derivation that lists each node's category, rule and number of children, children first.
// Each spans words `start` to `end - 1`.
function stepsOf(triples, name) {
  const steps = [], open = [];
  for (let i = 0, words = 0; i < triples.length; i += 3) {
    const [category, rule, count] = triples.slice(i, i + 3);
    const below = open.splice(open.length - count);
    const place = count
      ? { start: below[0].start, end: below.at(-1).end, level: 1 + Math.max(...below.map((s) => s.level)) }
      : { start: words, end: ++words, level: 0 };
    steps.push({ category: name(category), rule: count ? name(rule) : "", ...place });
    open.push(steps.at(-1));
  }
  return steps;
}

// Gives each arc a `level` that clears the shorter arcs under it, and returns the highest.
function stackArcs(arcs) {
  const over = [], length = (arc) => Math.abs(arc.head - arc.word);
  let highest = 0;
  for (const arc of arcs.filter((a) => a.head >= 0).sort((a, b) => length(a) - length(b))) {
    const left = Math.min(arc.head, arc.word), right = left + length(arc);
    arc.level = 1;
    for (let i = left; i < right; i++) arc.level = Math.max(arc.level, (over[i] ?? 0) + 1);
    for (let i = left; i < right; i++) over[i] = arc.level;
    highest = Math.max(highest, arc.level);
  }
  for (const arc of arcs) arc.level ??= highest + 1;
  return Math.max(0, ...arcs.map((arc) => arc.level));
}

// Draws one arc. `up` is -1 for an arc above its words and 1 for one below.
function drawArc(arc, centres, base, up, kind) {
  const x = centres[arc.word], y = base + up * (6 + ARC * arc.level);
  let path = `M${x} ${y}`, middle = x;
  if (arc.head >= 0) {
    const side = Math.sign(x - centres[arc.head]), from = centres[arc.head] + 7 * side, bend = 7 * side;
    path = `M${from} ${base}V${y - 7 * up}q0 ${7 * up} ${bend} ${7 * up}H${x - bend}q${bend} 0 ${bend} ${-7 * up}`;
    middle = x - side * Math.min(22, Math.abs(x - from) / 2);
  }
  return shape("g", { class: `arc ${kind}` },
    shape("path", { class: "shaft", d: `${path}V${base + 6 * up}` }),
    shape("path", { class: "tip", d: `M${x} ${base}l-3.5 ${7 * up}h7z` }),
    ...(kind === "wrong" ? [label(middle, y + 5, "✗", "word", "wrong")] : []));
}

function columnEdges(columns, steps) {
  const widths = columns.map((cells) => GAP + Math.max(...cells.map(([text, font]) => widthOf(text, font))));
  for (const { category, rule, start, end } of steps) {
    const least = GAP + Math.max(widthOf(category, "category"), widthOf(rule, "small") + 14);
    widths[end - 1] += Math.max(0, least - widths.slice(start, end).reduce((a, b) => a + b));
  }
  const edges = [0];
  for (const width of widths) edges.push(edges.at(-1) + width);
  return edges;
}

function drawStep({ category, rule, start, end, level }, edges, top) {
  const left = Math.min(edges[start], edges[end]), right = Math.max(edges[start], edges[end]);
  const y = top + ROW * level, ruleWidth = rule ? widthOf(rule, "small") + 2 : 0, stop = right - GAP / 2 - ruleWidth;
  return [
    shape("path", { d: `M${left + GAP / 2} ${y}H${stop}` }),
    ...(rule ? [label(stop + ruleWidth / 2 + 1, y + 4, rule, "small", "rule faint")] : []),
    label((left + right) / 2, y + 17, category, "category"),
  ];
}
