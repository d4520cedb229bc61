// Draw the sentence that is being checked: arcs, a column for each word, and the derivation.
const DOUBT = 0.6; // A guess below this probability stands out.
const LEAST_ZOOM = 0.8; // A tree shrinks so far unasked, and then scrolls.
const ARC_SCALE = 1.25, COLUMN_PADDING = 14;
FONTS.form = "500 18px system-ui, sans-serif";
FONTS.cell = "600 13px system-ui, sans-serif";

function kindOf(word, cell) {
  if (word.given.includes(cell)) return "given";
  if (word[cell] === "" || word[cell] === null) return "blank";
  return word.confidence[cell] < DOUBT ? "doubtful" : "guessed";
}

const isDoubtful = (word) => ["head", "label", "tag"].some((cell) => ["doubtful", "blank"].includes(kindOf(word, cell)));

// What stands in a word's column, from the top: [text, font, class, the cell that a click opens].
function cellsOf(sentence, place) {
  const word = sentence.words[place], has = (cell) => sentence.words.some((other) => other[cell]);
  const chip = (cell) => {
    const kind = kindOf(word, cell);
    return [kind === "blank" ? `${cell}?` : word[cell] + (kind === "doubtful" ? "?" : ""), "cell", `chip ${cell} ${kind}`, cell];
  };
  const features = word.features.split("|").map((item) => item.split("=").at(-1)).join(" ");
  return [
    chip("label"),
    [word.form, "form", "form"],
    ...sentence.tiers.map((line) => [line[place], "cell", "tier"]),
    chip("tag"),
    ...(has("lemma") ? [[word.lemma, "label", "detail lemma", "lemma"]] : []),
    ...(has("features") ? [[features.length > 22 ? `${features.slice(0, 21)}…` : features, "label", `detail features ${kindOf(word, "features")}`, "features"]] : []),
    [`${place + 1}`, "small", "number"],
  ];
}

function describeWord(sentence, word) {
  const head = word.head === null ? "no head yet" : word.head ? `of ${sentence.words[word.head - 1].form}` : "";
  const said = (cell) => ({ given: "yours", blank: "missing" })[kindOf(word, cell)] ?? `${percent(word.confidence[cell])} sure`;
  return `${word.form}: ${word.tag} (${said("tag")}), ${word.label} (${said("label")}) ${head} (head ${said("head")})`;
}

// `changed` holds the places of the words that the last edit moved along with it.
function drawTree(sentence, withSteps, changed) {
  const { words, rtl } = sentence, objected = new Set(sentence.objections.map(([place]) => place));
  const steps = withSteps ? stepsOf(sentence.steps, (name) => name) : [];
  const columns = words.map((_, place) => cellsOf(sentence, place));
  const along = columnEdges(columns, steps).map((edge, place) => edge + COLUMN_PADDING * place), width = along.at(-1);
  const edges = rtl ? along.map((edge) => width - edge) : along;
  const centres = words.map((_, i) => (edges[i] + edges[i + 1]) / 2 / ARC_SCALE);

  const arcs = words.flatMap(({ head }, word) => (head === null ? [] : [{ word, head: head - 1 }]));
  const base = 10 + ARC * Math.max(stackArcs(arcs), 3);
  const above = shape("svg", { class: "arcs", width, height: base * ARC_SCALE, viewBox: `0 0 ${width / ARC_SCALE} ${base}`, "aria-hidden": true },
    ...arcs.map((arc) => {
      const drawn = drawArc(arc, centres, base, -1, kindOf(words[arc.word], "head"));
      drawn.prepend(shape("path", { class: "reach", d: drawn.firstChild.getAttribute("d") }));
      Object.assign(drawn.dataset, { word: arc.word, cell: "head" });
      return drawn;
    }));

  const row = element("div", { class: "columns", dir: rtl ? "rtl" : "ltr" }, ...columns.map((cells, place) => {
    const kinds = `column ${changed.has(place) ? "changed" : ""} ${objected.has(place) ? "objected" : ""}`;
    const description = describeWord(sentence, words[place]);
    const column = element("div", { class: kinds, role: "option", "data-word": place, "aria-label": description, title: description },
      ...cells.map(([text, , kind, cell]) => element("bdi", { class: kind, ...(cell && { "data-cell": cell }) }, text)));
    column.style.width = `${along[place + 1] - along[place]}px`;
    return column;
  }));

  const below = steps.length ? [shape("svg", {
    class: "derivation", width, height: 8 + ROW * (1 + Math.max(...steps.map((step) => step.level))), role: "img",
    "aria-label": `Categories: ${steps.filter((step) => !step.level).map((step) => step.category).join(", ")}`,
  }, ...steps.flatMap((step) => drawStep(step, edges, 6)))] : [];
  $("tree").replaceChildren(above, row, ...below);
  $("tree").style.width = `${width}px`;
  $("stage").dir = rtl ? "rtl" : "ltr";
}

function fitTree(fits) {
  const tree = $("tree"), stage = $("stage");
  tree.style.zoom = 1;
  const whole = Math.min(1, (stage.offsetWidth - 12) / tree.offsetWidth, (stage.offsetHeight - 12) / tree.offsetHeight);
  tree.style.zoom = fits ? whole : Math.max(whole, LEAST_ZOOM);
}

function markSelected(sentence, place) {
  const head = sentence.words[place].head - 1;
  for (const node of document.querySelectorAll("#tree [data-word], #text [data-word]")) {
    const word = Number(node.dataset.word);
    node.classList.toggle("selected", word === place);
    node.classList.toggle("its-head", word === head && !node.matches(".arc"));
    if (node.matches(".column")) filled(node, { tabindex: word === place ? 0 : -1, "aria-selected": word === place }, []);
  }
}

// Scrolls a long sentence so that the word is in view, and if there is room its head too.
function reveal(sentence, place) {
  const columns = $("tree").querySelectorAll(".column");
  for (const column of [columns[sentence.words[place].head - 1], columns[place]]) {
    const box = column?.getBoundingClientRect(), frame = $("stage").getBoundingClientRect();
    if (!box) continue;
    $("stage").scrollLeft += Math.min(box.left - frame.left - 30, 0) + Math.max(box.right - frame.right + 30, 0);
    $("stage").scrollTop += Math.min(box.top - frame.top, 0) + Math.max(box.bottom - frame.top - $("stage").clientHeight, 0);
  }
}

// Follows a drag from one word to another with a line, and calls `drop` with both places.
function watchDrags(drop) {
  const placeAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest("#tree .column")?.dataset.word;
  $("tree").addEventListener("pointerdown", (start) => {
    const from = placeAt(start), stop = new AbortController(), { signal } = stop;
    if (from === undefined || start.button) return;
    const line = shape("line", { x1: start.clientX, y1: start.clientY }), layer = shape("svg", { class: "drag" }, line);
    addEventListener("pointermove", (event) => {
      if (Math.abs(event.clientX - start.clientX) < 8) return;
      document.body.append(layer);
      filled(line, { x2: event.clientX, y2: event.clientY }, []);
    }, { signal });
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => {
        const to = type === "pointerup" && layer.isConnected ? placeAt(event) : undefined;
        stop.abort();
        layer.remove();
        if (to !== undefined && to !== from) drop(Number(from), Number(to));
      }, { signal });
    }
  });
}
