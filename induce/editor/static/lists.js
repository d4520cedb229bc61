// The list of all sentences, and that of the accepted arcs that the model doubts.
const askSentences = latestOnly(), askSlips = latestOnly();
const TYPING_PAUSE = 150;
let chosenGroup = null, typingTimer;

// What the list shows, as the server takes it.
function searched() {
  const options = { query: $("query").value, by: $("by").value, filter: $("filter").value };
  return chosenGroup === null ? options : { ...options, group: chosenGroup };
}

function search(query) {
  [$("query").value, $("by").value, $("filter").value, chosenGroup] = [query, "", "all", null];
  location.hash = "sentences";
}

async function showSentences(offset = 0) {
  await saving.queue;
  const query = new URLSearchParams({ ...searched(), order: $("order").value, offset });
  const answer = await askSentences(`sentences?${query}`), list = $("sentence-list");
  if (!answer) return;
  const rows = answer.sentences.map(drawRow);
  list[offset ? "append" : "replaceChildren"](...rows);
  list.hidden = !answer.total;
  const waiting = answer.unparsed ? ` Not parsed yet: ${counted(answer.unparsed, "sentence")}.` : "";
  $("found").textContent = answer.fault ? "" : (answer.summary ?? counted(answer.total, "sentence")) + waiting;
  Object.assign($("query-fault"), { hidden: !answer.fault, textContent: answer.fault ?? "" });
  drawGroups(answer);
  $("more-sentences").hidden = list.children.length >= answer.total;
  if (offset) rows[0]?.firstChild.focus();
}

function drawGroups({ groups = [], more_groups }) {
  const hadFocus = $("groups").contains(document.activeElement) && document.activeElement.value;
  const buttons = groups.map(([value, count, checked]) => {
    const button = element("button", { value, "aria-pressed": value === chosenGroup, title: `${commas(checked)} checked` },
      element("bdi", {}, value), " ", element("span", { class: "faint" }, commas(count)));
    button.onclick = () => {
      chosenGroup = value === chosenGroup ? null : value;
      showSentences();
    };
    return button;
  });
  $("groups").replaceChildren(...buttons, ...(more_groups ? [`and ${commas(more_groups)} more`] : []));
  buttons.find((button) => button.value === hadFocus)?.focus();
}

function drawRow({ key, name, words, matched, translation, status, flagged, note, confidence, rtl }) {
  const text = words.flatMap((form, i) => [element(matched.includes(i) ? "mark" : "span", {}, element("bdi", {}, form)), " "]);
  return element("li", {}, element("a", { class: "row", href: `#check/${key}${matched.length ? `/${matched[0]}` : ""}` },
    element("bdi", { class: "faint id" }, name),
    element("span", { class: "body" },
      element("span", { class: "text", dir: rtl ? "rtl" : "ltr" }, ...text),
      ...(translation ? [element("bdi", { class: "translation" }, `‘${translation}’`)] : []),
      ...(note ? [element("bdi", { class: "remark" }, note)] : [])),
    element("span", { class: "marks" },
      ...(confidence === null ? [] : [element("span", { class: "faint" }, `${percent(confidence)} sure`)]),
      ...(flagged ? [element("span", { class: "badge flagged" }, "Flagged")] : []),
      element("span", { class: `badge ${status}` }, STANDINGS[status]))));
}

async function showSlips() {
  await saving.queue;
  const answer = await askSlips("slips");
  if (!answer) return;
  $("no-slips").hidden = answer.slips.length > 0;
  $("slip-list").hidden = !answer.slips.length;
  $("slip-list").replaceChildren(...answer.slips.map(drawSlip));
}

function drawSlip({ example, revision, form, yours, ours }, place) {
  const arc = ([label, head]) => element("span", {}, element("b", {}, label || "a dependent"), ...(head ? [" of ", element("bdi", {}, head)] : []));
  const confirm = element("button", {}, "Mine is right");
  confirm.onclick = async () => {
    await save(() => ask(`sentences/${example.key}`, { action: "confirm", word: example.word, revision }));
    await showSlips();
    const buttons = $("slip-list").querySelectorAll("button");
    buttons[Math.min(place, buttons.length - 1)]?.focus();
  };
  return element("li", { class: "slip" }, drawExample(example),
    element("p", {}, "You made ", element("bdi", {}, form), " ", arc(yours), ".", element("br"), "The model expects ", arc(ours), "."),
    element("span", { class: "marks" }, element("a", { href: `#check/${example.key}/${example.word}` }, "Correct it"), confirm));
}

$("query").oninput = $("by").oninput = () => {
  chosenGroup = null;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(showSentences, TYPING_PAUSE);
};
$("filter").onchange = $("order").onchange = () => showSentences();
$("more-sentences").onclick = () => showSentences($("sentence-list").children.length);
$("view-sentences").onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key], stops = [$("query"), ...$("sentence-list").querySelectorAll("a")];
  if (!step || !stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
};
