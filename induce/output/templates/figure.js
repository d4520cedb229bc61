// Draw one sentence as SVG: predicted arcs, words, gold arcs where those are wrong, and the derivation.
const STRIP = 1500, OVERLAP = 50; // The widest drawing that is legible across a sheet of A4.

// What stands in a word's column, from the top: [text, font, class].
function columnOf(sentence, i) {
  const wrongLabel = sentence.wrong(i) & 2, gold = NAMES[sentence.goldLabels?.[i]];
  return [
    [(wrongLabel ? "✗ " : "") + NAMES[sentence.labels[i]], "label", wrongLabel ? "relation wrong" : "relation"],
    [`${sentence.p[i]} / ${sentence.pLabel[i]}`, "small", "sure faint"],
    [sentence.words[i], "word", sentence.rtl && !hasLetters(sentence.words[i]) ? "form rtl" : "form"],
    ...(sentence.glosses ?? []).map((line) => [NAMES[line[i]], "label", "gloss"]),
    [`${i + 1} ${NAMES[sentence.tags[i]]}`, "small", "faint"],
    [sentence.wrong(i) && gold !== "_" ? gold : "", "label", "gold"],
  ];
}

// Draws a sentence for the screen, then in strips for paper. `matched` are the words to highlight.
function drawSentence(sentence, matched, withSteps) {
  const steps = stepsOf(sentence.steps, (number) => NAMES[number]).filter((step) => withSteps || !step.level);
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
