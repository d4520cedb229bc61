// Check one sentence at a time.
const checking = { sentence: null, place: 0, withSteps: false, fits: false, isTouched: false, shownAt: 0 };
const FRESH = 3000; // For so many milliseconds, a newer model may still replace an untouched proposal.
// A refresh in the background must not cancel the request for a sentence that the user chose.
const askSentence = latestOnly(), askAgain = latestOnly();

const selection = () => ({ sentence: checking.sentence, word: checking.place });
const shownCells = ({ words }) => words.map(({ tag, head, label, features }) => ({ tag, head, label, features }));
const columnAt = (place) => $("tree").querySelectorAll(".column")[place];
const focusWord = () => columnAt(checking.place)?.focus({ preventScroll: true });

async function openSentence(key, place) {
  await saving.queue;
  const answer = await askSentence(key ? `sentences/${key}` : "next");
  if (answer) showSentence(answer.sentence, { place });
  else if (answer === null && key && !checking.sentence) openSentence();
}

function showSentence(sentence, { place, edited } = {}) {
  const before = checking.sentence, isSame = sentence && before?.key === sentence.key;
  const hadFocus = !document.activeElement.matches("input, select, dialog *");
  checking.sentence = sentence;
  $("sentence").hidden = !sentence;
  $("no-sentence").hidden = Boolean(sentence);
  if (currentView === "check") setAddress(sentence ? `#check/${sentence.key}` : "#check", isSame);
  if (!sentence) return showNothingLeft();

  const { words } = sentence, changed = new Set();
  if (isSame && edited !== undefined && before.words.length === words.length) {
    const [old, now] = [before, sentence].map(({ words }) => words.map(({ tag, head, label }) => [tag, head, label].join()));
    for (const i of words.keys()) if (i !== edited && old[i] !== now[i] && before.words[i].head !== null) changed.add(i);
  }
  if (!isSame) Object.assign(checking, { isTouched: false, shownAt: Date.now() });
  // Edits made before this answer came still hold, as long as the words are the same.
  sentence.lineage = isSame && before.words.length === words.length && edited !== undefined ? before.lineage : {};
  sentence.lineage.revision = sentence.revision;
  checking.place = Math.min(place ?? (isSame ? checking.place : Math.max(words.findIndex(isDoubtful), 0)), words.length - 1);

  showHeading(sentence);
  drawTree(sentence, checking.withSteps, changed);
  showObjections(sentence);
  fitTree(checking.fits);
  select(checking.place, hadFocus && currentView === "check");
  if (sentence.error) tell(`The sentence could not be parsed. ${sentence.error}`, "wrong");
  else if (changed.size) tell(`That also changed ${[...changed].slice(0, 6).map((i) => `\u2068${words[i].form}\u2069`).join(", ")}${changed.size > 6 ? " and more" : ""}.`);
}

function showHeading(sentence) {
  const { name, status, source, recording, place, flagged, words, rtl } = sentence;
  $("sentence").dataset.key = sentence.key;
  $("name").textContent = name;
  Object.assign($("standing"), { textContent: STANDINGS[status], className: `badge ${status}` });
  const waiting = sentence.model ? [] : ["guesses follow when the model is ready"];
  $("origin").textContent = [`${commas(place)} of ${commas(state.progress.sentences)}`, source, ...recording, ...waiting].map((part) => `\u2068${part}\u2069`).join(" · ");
  $("flag").setAttribute("aria-pressed", flagged);
  $("previous").disabled = sentence.previous === null;
  $("following").disabled = sentence.following === null;
  $("text").dir = rtl ? "rtl" : "ltr";
  $("text").replaceChildren(...words.flatMap(({ form }, i) => [element("bdi", { "data-word": i }, form), " "]));
}

function showObjections({ words, objections, departures = [] }) {
  const notes = [
    ...objections.map(([place, text]) => [place, `UD objects. ${text}`]),
    ...(checking.withSteps ? departures : []).map((place) => [place, "No derivation gives this arc, so the one shown attaches the word elsewhere."]),
  ];
  $("objections").replaceChildren(...notes.map(([place, text]) => {
    const link = element("button", { class: "link" }, element("bdi", {}, words[place].form));
    link.onclick = () => select(place);
    return element("li", {}, link, ` ${text}`);
  }));
}

function showNothingLeft() {
  const link = (href, text) => element("a", { href }, text);
  $("no-sentence").replaceChildren(...(state.progress.sentences
    ? ["Every sentence is checked or skipped. ", link("#sentences", "Look through them"), ", or ", link("#files", "add more text and export"), "."]
    : ["The project has no text yet. ", link("#files", "Add a file"), "."]));
}

function select(place, takesFocus = true) {
  const { sentence } = checking;
  checking.place = Math.max(0, Math.min(place, sentence.words.length - 1));
  markSelected(sentence, checking.place);
  if (takesFocus) focusWord();
  showInspector(sentence, checking.place);
  reveal(sentence, checking.place);
}

function selectDoubtful(step) {
  const { sentence: { words }, place } = checking;
  const places = words.map((_, i) => (place + step * (i + 1) + words.length) % words.length);
  const found = places.find((i) => isDoubtful(words[i]));
  if (found === undefined) tell("Nothing in this tree is doubtful.");
  else select(found);
}

// Saves one change to the word that was selected when the user made it.
function edit(action, value, { sentence, word } = selection()) {
  const request = { action, value, word, shown: shownCells(sentence) };
  const movesOn = action === "accept" || action === "skip";
  checking.isTouched = true;
  return save(async () => {
    const post = (more) => ask(`sentences/${sentence.key}`, { ...request, revision: sentence.lineage.revision, ...more });
    const answer = await post().catch(async (fault) => {
      // What was typed is quoted, so that it can be copied.
      if (FIELDS.includes(action)) fault.message += ` You typed: ${value}`;
      if (fault.status !== CLASH) throw fault;
      const agreed = await question(`${fault.message} Let that earlier arc be guessed again?`, "Yes, free it");
      return agreed === null ? null : post({ frees: true });
    });
    if (!answer) return;
    if (checking.sentence?.key === sentence.key) showSentence(answer.sentence, { edited: movesOn ? undefined : word });
    else if (!movesOn) sentence.lineage.revision = answer.sentence.revision;
    if (movesOn) tell(`${action === "accept" ? "Accepted" : "Skipped"} \u2068${sentence.name}\u2069. U takes that back.`);
  });
}

// A tree is accepted only as it was seen, so not while an edit may still change it.
function moveOn(action) {
  if (saving.pending) tell("The last change is still being saved. Look at the tree, and try again.");
  else edit(action);
}

function toggle(name, button) {
  checking[name] = !checking[name];
  $(button).setAttribute("aria-pressed", checking[name]);
  showSentence(checking.sentence, { edited: checking.place });
}

// Shows the sentence again if another tab changed it, or if it lacks the newest model's guesses.
async function followSentence({ sentence_revision: revision, learning }, key) {
  const { sentence, isTouched, shownAt } = checking;
  if (sentence?.key !== key || saving.pending || typing.size || $("question").open) return;
  const isElsewhere = revision === null || revision > sentence.revision;
  const isFresh = !isTouched && Date.now() - shownAt < FRESH;
  if (revision === null) return openSentence();
  if (!isElsewhere && !(learning.model > sentence.model && (isFresh || !sentence.model))) return;
  const answer = await askAgain(`sentences/${key}`);
  const isUnwanted = !isElsewhere && sentence.model && checking.isTouched;
  if (!answer || checking.sentence !== sentence || saving.pending || typing.size || isUnwanted) return;
  showSentence(answer.sentence, { place: isFresh ? Math.max(answer.sentence.words.findIndex(isDoubtful), 0) : undefined });
  if (isElsewhere) tell("This sentence was changed in another tab or window.");
}

const STANDINGS = { open: "To check", skipped: "Skipped", checked: "Checked" };
const sideways = (step) => () => select(checking.place + (checking.sentence.rtl ? -step : step));
const neighbour = (side) => () => checking.sentence[side] !== null && openSentence(checking.sentence[side]);
const opening = (cell) => () => openCell(cell);

// Under each heading: the keys, what they do, the action, and the button that does the same.
const CHECK_KEYS = {
  "Move": [
    [["ArrowLeft"], "The word to the left", sideways(-1)],
    [["ArrowRight"], "The word to the right", sideways(1)],
    [["ArrowUp"], "Its head", () => checking.sentence.words[checking.place].head && select(checking.sentence.words[checking.place].head - 1)],
    [["Home"], "The first word", () => select(0)],
    [["End"], "The last word", () => select(Infinity)],
    [["."], "The next doubtful word", () => selectDoubtful(1)],
    [[","], "The doubtful word before", () => selectDoubtful(-1)],
    [["["], "The text's sentence before", neighbour("previous"), "previous"],
    [["]"], "The text's next sentence", neighbour("following"), "following"],
  ],
  "The word": [
    [["h"], "Head: choose, type or click it", opening("head")],
    [["r"], "Make it the root", () => edit("head", 0)],
    [["l"], "Label", opening("label")],
    [["t"], "Tag", opening("tag")],
    [["f"], "Features", opening("features")],
    [["e"], "Lemma", opening("lemma")],
    [["m"], "Morphemes", opening("morphemes")],
    [["g"], "Gloss", opening("gloss")],
    [["w"], "Mend its spelling", opening("form")],
    [["Backspace", "Delete"], "Guess its arc again", () => edit("release"), "release"],
    [["x"], "Split it", () => splitWord(), "split-word"],
    [["+"], "Merge it with the next", () => edit("merge"), "merge"],
  ],
  "The sentence": [
    [["Enter"], "Accept the tree as shown", () => moveOn("accept"), "accept"],
    [["s"], "Skip", () => moveOn("skip"), "skip"],
    [["!"], "Flag", () => edit("flag", !checking.sentence.flagged), "flag"],
    [["n"], "Note", opening("note")],
    [["i"], "Translation", opening("translation")],
    [["b"], "Start a new one at this word", () => edit("split-sentence"), "split-sentence"],
    [["j"], "Join the next one", () => edit("join"), "join"],
    [["d"], "Show the derivation", () => toggle("withSteps", "derivation"), "derivation"],
    [["z"], "Fit it to the window", () => toggle("fits", "fit"), "fit"],
  ],
};

for (const [, , action, button] of Object.values(CHECK_KEYS).flat()) {
  if (button) $(button).onclick = () => {
    focusWord();
    action();
  };
}
$("view-check").addEventListener("pointerdown", () => (checking.isTouched = true));

for (const id of ["tree", "text"]) {
  let isChoosingHead = false;
  $(id).addEventListener("pointerdown", () => (isChoosingHead = document.activeElement === PICKERS.head.input));
  $(id).onclick = (event) => {
    const place = Number(event.target.closest("[data-word]")?.dataset.word), cell = event.target.closest("[data-cell]")?.dataset.cell;
    if (Number.isNaN(place)) return;
    if (isChoosingHead && !cell && place !== checking.place) return PICKERS.head.choose(place + 1);
    select(place);
    if (cell) openCell(cell);
  };
}
watchDrags((head, word) => {
  select(word);
  edit("head", head + 1);
});
addEventListener("resize", () => checking.sentence && fitTree(checking.fits));
