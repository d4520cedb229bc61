// Draw one sentence as SVG: predicted arcs, words, gold arcs where those are wrong, and the derivation.
const FONTS = {
  word: "16px system-ui, sans-serif",
  label: "12px system-ui, sans-serif",
  small: "11px system-ui, sans-serif",
  category: "13px monospace",
};
const GAP = 14, ARC = 12, ROW = 27, LINE = 15;
const STRIP = 1500, OVERLAP = 50; // The widest drawing that is legible across a sheet of A4.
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

// The derivation's steps, children first. Each spans words `start` to `end - 1`.
function stepsOf(sentence) {
  const steps = [], open = [];
  for (let i = 0, words = 0; i < sentence.steps.length; i += 3) {
    const [category, rule, count] = sentence.steps.slice(i, i + 3);
    const below = open.splice(open.length - count);
    const place = count
      ? { start: below[0].start, end: below.at(-1).end, level: 1 + Math.max(...below.map((s) => s.level)) }
      : { start: words, end: ++words, level: 0 };
    steps.push({ category: NAMES[category], rule: count ? NAMES[rule] : "", ...place });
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

// What stands in a word's column, from the top: [text, font, class].
function columnOf(sentence, i) {
  const wrongLabel = sentence.wrong(i) & 2, gold = NAMES[sentence.goldLabels?.[i]];
  return [
    [(wrongLabel ? "✗ " : "") + NAMES[sentence.labels[i]], "label", wrongLabel ? "relation wrong" : "relation"],
    [`${sentence.p[i]} / ${sentence.pLabel[i]}`, "small", "sure faint"],
    [sentence.words[i], "word", "form"],
    ...(sentence.glosses ?? []).map((line) => [NAMES[line[i]], "label", "gloss"]),
    [`${i + 1} ${NAMES[sentence.tags[i]]}`, "small", "faint"],
    [sentence.wrong(i) && gold !== "_" ? gold : "", "label", "gold"],
  ];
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

// Draws a sentence for the screen, then in strips for paper. `matched` are the words to highlight.
function drawSentence(sentence, matched, withSteps) {
  const steps = stepsOf(sentence).filter((step) => withSteps || !step.level);
  const columns = sentence.words.map((_, i) => columnOf(sentence, i));
  const along = columnEdges(columns, steps), width = along.at(-1);
  const edges = sentence.rtl ? along.map((edge) => width - edge) : along;
  const centres = columns.map((_, i) => (edges[i] + edges[i + 1]) / 2);
  const arcsOf = (heads) => heads.map((head, word) => ({ word, head: head - 1 }));
  const arcs = arcsOf(sentence.heads);
  const goldArcs = arcsOf(sentence.goldHeads ?? []).filter((arc) => sentence.wrong(arc.word) & 1);

  // Under the word come its glosses, its tag and any gold label.
  const below = Array.from(columns[0].slice(3), (_, row) => 62 + LINE * row);
  const base = 16 + ARC * stackArcs(arcs), lines = [13, 26, 45, ...below].map((y) => base + y);
  const under = lines.at(sentence.errors ? -1 : -2) + 5;
  const top = under + 4 + (goldArcs.length ? 10 + ARC * stackArcs(goldArcs) : 0);
  const height = top + ROW * (1 + Math.max(...steps.map((step) => step.level)));

  const drawing = shape("g", { class: "drawing", id: `drawing-${sentence.position}` });
  for (const i of matched) {
    const x = Math.min(edges[i], edges[i + 1]) + 2, wide = along[i + 1] - along[i] - 4;
    drawing.append(shape("rect", { class: "found", x, y: base, width: wide, height: under - base, rx: 4 }));
  }
  for (const arc of arcs) drawing.append(drawArc(arc, centres, base, -1, sentence.wrong(arc.word) & 1 ? "wrong" : ""));
  for (const arc of goldArcs) drawing.append(drawArc(arc, centres, under, 1, "gold"));
  columns.forEach((cells, i) => cells.forEach((cell, row) => {
    if (cell[0]) drawing.append(label(centres[i], lines[row], ...cell));
  }));
  for (const i of sentence.unseen ?? []) {
    const wide = widthOf(sentence.words[i], "word");
    drawing.append(shape("path", { class: "unseen", d: `M${centres[i] - wide / 2} ${lines[2] + 5}h${wide}` }));
  }
  drawing.append(...steps.flatMap((step) => drawStep(step, edges, top)));

  const view = (x, wide, attributes, child) =>
    shape("svg", { width: wide, height, viewBox: `${x} 0 ${wide} ${height}`, ...attributes }, child);
  const strips = cutIntoStrips(width).map(([from, to], _, all) => {
    // Strips of one sentence share a scale, and all drawings are a little smaller on paper.
    const strip = view(sentence.rtl ? width - to : from, to - from, { class: "strip", "aria-hidden": true },
      shape("use", { href: `#${drawing.id}` }));
    strip.style.width = all.length > 1 ? `${(100 * (to - from)) / STRIP}%` : `${0.7 * width}px`;
    return strip;
  });
  return [view(0, width, { class: "tree", role: "img", "aria-label": describeArcs(sentence) }, drawing), ...strips];
}

// Cuts a width into equal strips, which overlap so that what is cut in one is whole in the next.
function cutIntoStrips(width) {
  const count = width <= STRIP ? 1 : Math.ceil(width / (STRIP - 2 * OVERLAP)), step = width / count;
  return Array.from({ length: count }, (_, i) => [Math.max(0, i * step - OVERLAP), Math.min(width, (i + 1) * step + OVERLAP)]);
}

function describeArcs(sentence) {
  const arc = (heads, labels, i) => NAMES[labels[i]] + (heads[i] ? ` of ${sentence.words[heads[i] - 1]}` : "");
  return sentence.words.map((word, i) => {
    const gold = sentence.wrong(i) ? `, but should be ${arc(sentence.goldHeads, sentence.goldLabels, i)}` : "";
    return `${word}: ${arc(sentence.heads, sentence.labels, i)}${gold}`;
  }).join("; ");
}
