// Tag word types, each with its glosses and examples in view.
const tagging = { words: [], tags: [], place: 0, total: 0, passed: 0, isTouched: false, basis: "" };
const askWords = latestOnly();
const WORD_PICKER = new Picker("word-picker", "Its tag", "", { isOpen: true, skipsCurrent: false, choose: (tag) => tagWord(tag) });
const basisOf = ({ model, surveyed }) => `${Boolean(model)} ${Boolean(surveyed)}`;

async function showWords(passed = 0) {
  await saving.queue;
  const query = new URLSearchParams({ query: $("word-query").value, offset: passed });
  if ($("word-filter").value) query.set("listed", "");
  const basis = basisOf(state.learning), answer = await askWords(`words?${query}`);
  if (!answer) return;
  if (passed && !answer.words.length) return showWords();
  Object.assign(tagging, answer, { place: 0, passed, isTouched: false, basis });
  $("tagging").hidden = !answer.words.length;
  $("no-words").hidden = answer.words.length > 0;
  $("no-words").textContent = $("word-query").value ? "No word has those letters."
    : $("word-filter").value ? "You have tagged no word yet." : "Every word has a tag somewhere already. Go on to the trees.";
  $("more-words").hidden = answer.total <= answer.words.length;
  showWord(0, !document.activeElement.matches("#word-query, #word-filter"));
}

function showWord(place, takesFocus = true) {
  const word = tagging.words[(tagging.place = place)];
  if (!word) return;
  $("word-list").replaceChildren(...tagging.words.map(({ form, count, tags }, i) => {
    const button = element("button", { "aria-current": i === place, tabindex: i === place ? 0 : -1 },
      element("bdi", { class: "name" }, form),
      tags.length ? element("span", { class: "chip given" }, tags.join(", ")) : element("span", { class: "faint" }, commas(count)));
    button.onclick = () => showWord(i);
    return element("li", {}, button);
  }));
  $("word-title").replaceChildren(element("bdi", { class: "big" }, word.form),
    ...word.glosses.map((gloss) => element("bdi", { class: "gloss" }, `‘${gloss}’`)),
    element("span", { class: "faint" }, counted(word.count, "time")));
  $("word-examples").replaceChildren(...word.examples.map(drawExample));
  WORD_PICKER.offer(withRest(word.choices, tagging.tags, named), word.tags[0], true);
  $("untag-word").hidden = !word.tags.length;
  if (takesFocus && currentView === "words") WORD_PICKER.input.focus();
}

// A few words with their glosses, as a link to their sentence.
function drawExample({ key, word, start, words, glosses, cut, translation, rtl }) {
  const dots = (isCut) => (isCut ? [element("span", { class: "faint" }, "…")] : []);
  const columns = words.map((form, i) => element(start + i === word ? "mark" : "span", {},
    element("bdi", { class: "form" }, form), element("bdi", { class: "faint" }, glosses[i])));
  return element("a", { class: "example", href: `#check/${key}/${word}` },
    element("span", { class: "interlinear", dir: rtl ? "rtl" : "ltr" }, ...dots(cut[0]), ...columns, ...dots(cut[1])),
    ...(translation ? [element("bdi", { class: "translation" }, `‘${translation}’`)] : []));
}

function tagWord(value) {
  const word = tagging.words[tagging.place];
  if (!word) return;
  save(async () => {
    const { revision, tags } = await ask("words", { form: word.form, value, revision: word.revision });
    Object.assign(word, { revision, tags });
    if (tagging.words.includes(word)) showWord(tagging.place, false);
  });
  if (value) passWord();
}

// Goes to the next word, and after the last to a new list without those that were passed over.
function passWord() {
  tagging.isTouched = true;
  if (tagging.place + 1 < tagging.words.length) return showWord(tagging.place + 1);
  otherWords();
}

async function otherWords() {
  const { words } = tagging, stays = $("word-filter").value || $("word-query").value;
  tagging.words = [];
  await saving.queue;
  showWords(tagging.passed + words.filter(({ tags }) => stays || !tags.length).length);
}

function followWords({ learning }) {
  if (tagging.basis !== basisOf(learning) && !tagging.isTouched && !WORD_PICKER.input.value) showWords(tagging.passed);
}

$("pass-word").onclick = passWord;
$("more-words").onclick = otherWords;
$("untag-word").onclick = () => tagWord("");
$("word-query").oninput = $("word-filter").onchange = () => showWords();
$("word-list").onkeydown = (event) => {
  const place = tagging.place + { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!tagging.words[place]) return;
  event.preventDefault();
  showWord(place, false);
  $("word-list").querySelector("[aria-current=true]").focus();
};
