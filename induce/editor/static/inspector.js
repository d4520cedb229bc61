// The panel under the tree, which changes the selected word.
const PICKERS = Object.fromEntries([["head", "Head", "H"], ["label", "Label", "L"], ["tag", "Tag", "T"]].map(([cell, title, key]) => [
  cell,
  new Picker(`${cell}-picker`, title, key, {
    isOpen: cell !== "head",
    leave: () => focusWord(),
    choose: (value) => {
      edit(cell, value);
      focusWord();
    },
  }),
]));
const FIELDS = ["form", "lemma", "morphemes", "gloss", "features", "note", "translation"];
const typing = new Map(); // For each box with unsaved text, the sentence and word that it was typed for.

function showInspector(sentence, place) {
  const { words } = sentence, word = words[place];
  const others = words.map((_, i) => i + 1).filter((head) => head !== place + 1)
    .sort((a, b) => Math.abs(a - place - 1) - Math.abs(b - place - 1));
  const asHead = (head) => ({ number: head, name: head ? words[head - 1].form : "root", note: head ? words[head - 1].gloss : "main predicate" });
  const choices = {
    head: withRest(word.choices.head, [...others, 0], asHead),
    label: withRest(word.choices.label, [word.label, ...sentence.labels].filter(Boolean), named),
    tag: withRest(word.choices.tag, [word.tag, ...sentence.tags].filter(Boolean), named),
  };
  for (const [cell, picker] of Object.entries(PICKERS)) picker.offer(choices[cell], word[cell], word.given.includes(cell));
  PICKERS.head.title.replaceChildren("Head of ", element("bdi", {}, word.form));
  const values = { ...word, note: sentence.note, translation: sentence.translations[0] ?? "" };
  for (const name of FIELDS) if (!typing.has(name)) $(name).value = values[name];
  $("features").classList.toggle("guessed", !word.given.includes("features"));
  $("release").disabled = !word.given.some((cell) => cell === "head" || cell === "label");
  $("merge").disabled = place === words.length - 1;
  $("split-sentence").disabled = place === 0;
  $("join").disabled = sentence.following === null;
}

function openCell(cell) {
  const input = PICKERS[cell]?.input ?? $(cell);
  input.focus();
  if (cell === "features" || cell === "lemma") offerUsual(cell);
}

// Lists what the project's other uses of this word have, commonest first.
async function offerUsual(cell) {
  const list = $(cell === "lemma" ? "lemma-choices" : "feature-choices"), { sentence, place } = checking;
  list.replaceChildren();
  const { form, tag } = sentence.words[place];
  const usual = await ask(`usual?${new URLSearchParams({ form, tag })}`).catch(() => ({}));
  list.replaceChildren(...(usual[cell] ?? []).map((value) => element("option", { value })));
}

function saveField(name) {
  const target = typing.get(name);
  if (typing.delete(name)) edit(name, $(name).value, target);
}

for (const name of FIELDS) {
  const input = $(name);
  input.oninput = () => {
    if (!typing.has(name)) typing.set(name, selection());
  };
  input.onblur = () => saveField(name);
  input.onkeydown = (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    if (event.key === "Escape") {
      typing.delete(name);
      showInspector(checking.sentence, checking.place);
    }
    event.preventDefault();
    event.stopPropagation();
    focusWord();
  };
}
$("lemma").setAttribute("list", "lemma-choices");
for (const cell of ["lemma", "features"]) $(cell).onclick = () => offerUsual(cell);

async function splitWord() {
  const target = selection(), { form } = checking.sentence.words[checking.place];
  const text = await question("Put a space wherever the word should be split.", "Split", form);
  if (text !== null) edit("split-word", text, target);
  focusWord();
}
