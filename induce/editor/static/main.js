// Switch between the views, follow the server, and take the keys.
const VIEWS = {
  words: { show: () => showWords(), follow: followWords },
  check: { show: (key, place) => openSentence(key ?? stillOpen(), place), follow: followSentence },
  sentences: { show: () => showSentences() },
  slips: { show: showSlips },
  files: { show: () => {} },
  sketch: { show: showSketch, follow: followSketch },
};
const POLL = 1000, POLL_WHILE_BEHIND = 150;
let currentView = null, shownHash = "";

const stillOpen = () => (checking.isTouched && checking.sentence?.status === "open" ? checking.sentence.key : undefined);

// A link that was just followed has changed the address before `route` hears of it, and it wins.
function setAddress(hash, replaces) {
  if (location.hash !== shownHash) return;
  history[replaces || !shownHash.includes("/") ? "replaceState" : "pushState"](null, "", hash);
  shownHash = hash;
}

function route() {
  shownHash = location.hash;
  const [name, ...numbers] = location.hash.slice(1).split("/"), { sentences, words_first } = state.progress;
  currentView = Object.hasOwn(VIEWS, name) ? name : !sentences ? "files" : words_first ? "words" : "check";
  for (const view of Object.keys(VIEWS)) {
    $(`view-${view}`).hidden = view !== currentView;
    document.querySelector(`nav [href="#${view}"]`).setAttribute("aria-current", view === currentView && "page");
  }
  if (currentView === "sentences") $("query").focus();
  return VIEWS[currentView].show(...numbers.filter((part) => /^\d+$/.test(part)).map(Number));
}

// Shows the view again, without waiting for the changes under way, since it may be one of them.
async function refresh() {
  const key = currentView === "check" && checking.sentence?.key;
  if (!key) return void route();
  showSentence((await ask(`sentences/${key}`).catch(() => ask("next"))).sentence);
}

function travel(direction) {
  save(async () => {
    if (!state[direction]) return tell(`There is nothing to ${direction}.`);
    const isFiles = state[direction].what.startsWith("add ");
    if (isFiles && direction === "undo" && (await question(`Undo “${state.undo.what}”? Redo brings it back.`, "Undo")) === null) return;
    const { step } = await ask(direction, { step: state[direction].number });
    if (step.sentence && currentView === "check") {
      showSentence((await ask(`sentences/${step.sentence}`)).sentence);
      checking.isTouched = true;
    } else await refresh();
    tell(`${direction === "undo" ? "Undone" : "Redone"}: ${step.what}.`);
  });
}

async function poll() {
  const key = checking.sentence?.key;
  try {
    const latest = await ask(`state?sentence=${key ?? ""}`), isFirst = !state;
    showState(latest);
    $("offline").hidden = true;
    if (isFirst) await route();
    else if (latest === state && (currentView !== "check" || key)) await VIEWS[currentView].follow?.(latest, key);
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    if ($("offline").hidden) $("offline-why").textContent = fault.message;
    $("offline").hidden = false;
  } finally {
    showSaving();
    const { model, behind, error } = state?.learning ?? {};
    const isBehind = !error && $("offline").hidden && (!model || behind.sentences || Date.now() - checking.shownAt < FRESH);
    setTimeout(poll, isBehind ? POLL_WHILE_BEHIND : POLL);
  }
}

const going = (view) => () => (currentView === view ? route() : (location.hash = view));
const PAGE_KEYS = {
  "Anywhere outside a box": [
    [["u"], "Undo, as Ctrl+Z does", () => travel("undo")],
    [["y"], "Redo, as Ctrl+Y does", () => travel("redo")],
    ...["Tag words", "Check trees", "Sentences", "Second look", "Add and export", "Sketch"]
      .map((title, i) => [[`${i + 1}`], title, going(Object.keys(VIEWS)[i])]),
    [["/"], "Search", going("sentences")],
    [["?"], "These keys", () => $("keys").showModal()],
  ],
  "In a box": [
    [["ArrowDown", "ArrowUp"], "Another choice"],
    [["Enter"], "Take it"],
    [["Escape"], "Leave it as it was"],
  ],
};
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Backspace: "⌫", Delete: "Del", Escape: "Esc" };

$("key-list").append(...Object.entries({ ...CHECK_KEYS, ...PAGE_KEYS }).map(([title, rows]) => element("div", {},
  element("h3", {}, title),
  element("dl", {}, ...rows.flatMap(([keys, text]) => [
    element("dt", {}, ...keys.map((key) => element("kbd", {}, KEY_NAMES[key] ?? key[0].toUpperCase() + key.slice(1)))),
    element("dd", {}, text),
  ])))));

// On a keyboard for another script, a key stands for the Latin letter in its place.
function keyOf({ key, code }) {
  if (key.length > 1) return key;
  return /^Key/.test(code) && !/[ -~]/.test(key) ? code[3].toLowerCase() : key.toLowerCase();
}

addEventListener("keydown", (event) => {
  const { target } = event, key = keyOf(event), isBox = target.matches("input:not([type=radio], [type=file]), select");
  const isAltGraph = event.getModifierState("AltGraph"), isCommand = (event.ctrlKey || event.metaKey) && !isAltGraph;
  if (!state || event.isComposing || document.querySelector("dialog[open]")) return;
  if (isBox && key === "Escape") return target.blur();
  if (isBox && (target.value || typing.size || !(isCommand || key === "?"))) return;
  let action;
  if (isCommand) {
    const direction = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
    action = direction && (() => travel(direction));
  } else if (!(event.altKey && event.key.length > 1) && !(key === "Enter" && target.matches("a, button, summary, input"))) {
    const isChecking = currentView === "check" && checking.sentence;
    const rows = [...(isChecking ? Object.values(CHECK_KEYS).flat() : []), ...Object.values(PAGE_KEYS)[0]];
    action = rows.find(([keys]) => keys.includes(key))?.[2];
  }
  if (!action) return;
  event.preventDefault();
  if (event.repeat && !key.startsWith("Arrow")) return;
  checking.isTouched ||= currentView === "check";
  action();
});

$("undo").onclick = () => travel("undo");
$("redo").onclick = () => travel("redo");
$("help").onclick = () => $("keys").showModal();
addEventListener("hashchange", () => state && route());
addEventListener("beforeunload", (event) => {
  if (saving.pending || saving.failed.some(({ fault }) => fault.status !== OUTDATED) || typing.size) event.preventDefault();
});
poll();
