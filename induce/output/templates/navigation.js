// Wire the controls, and keep their values in the browser's history so that Back restores them.
const CONTROLS = { find: showSentences, sort: showSentences, steps: showSentences, fit: showSentences, search: showLexicon };
const property = (id) => ($(id).type === "checkbox" ? "checked" : "value");
const currentState = () => Object.fromEntries(Object.keys(CONTROLS).map((id) => [id, $(id)[property(id)]]));
const remember = () => history.replaceState(currentState(), "");

function restore(state, stale = new Set()) {
  for (const [id, show] of Object.entries(CONTROLS)) {
    if (state?.[id] !== undefined && state[id] !== $(id)[property(id)]) {
      $(id)[property(id)] = state[id];
      stale.add(show);
    }
  }
  // The report may have been written again since, without this order.
  if (!$("sort").value) $("sort").selectedIndex = 0;
  for (const show of stale) show();
  remember();
}

for (const [id, show] of Object.entries(CONTROLS)) {
  $(id).addEventListener("input", () => {
    show();
    remember();
  });
}
$("more-sentences").addEventListener("click", showMoreSentences);
for (const by of ["tag", "word"]) $(`more-${by}s`).addEventListener("click", () => showMoreRows(by));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href='#sentences']");
  const terms = Object.entries(link?.dataset ?? {}).filter(([, value]) => value);
  if (!terms.length) return;
  event.preventDefault();
  history.pushState(null, "", "#sentences");
  restore({ find: terms.map((term) => writeTerm(...term)).join(" ") });
  $("sentences").scrollIntoView();
  $("sentences").focus({ preventScroll: true });
});
addEventListener("popstate", () => restore(history.state));
addEventListener("beforeprint", () => ($("rules").open = true));
restore(history.state, new Set(Object.values(CONTROLS)));
