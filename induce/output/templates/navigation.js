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
// The focus moves to the first of what is added, since the button moves away or goes.
$("more-sentences").addEventListener("click", () => showMoreSentences().focus());
for (const by of ["tag", "word"]) {
  $(`more-${by}s`).addEventListener("click", () => Object.assign(showMoreRows(by), { tabIndex: -1 }).focus());
}

// A heading of the table of relations sorts by its column, and a second click turns the order round.
for (const button of document.querySelectorAll("#relations th button")) {
  button.addEventListener("click", () => {
    const heading = button.parentElement, column = heading.cellIndex, body = heading.closest("table").tBodies[0];
    const order = { ascending: "descending", descending: "ascending" }[heading.ariaSort] ?? button.value;
    for (const other of heading.parentElement.cells) other.ariaSort = other === heading ? order : null;
    const value = (row) => row.cells[column].dataset.value;
    const compare = (a, b) => (column ? value(a) - value(b) : value(a).localeCompare(value(b)));
    body.append(...[...body.rows].sort((a, b) => (order === "ascending" ? compare(a, b) : compare(b, a))));
  });
}

// The bar of sections wraps on a narrow screen, and the focus must stay clear of it.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.scrollPaddingTop = `${target.offsetHeight + 12}px`;
}).observe(document.querySelector("nav"));
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(":focus-visible") && !target.closest("nav")) target.scrollIntoView({ block: "nearest", inline: "nearest" });
});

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

// The folder tells two runs on one text apart. It is not in the file, which is the same in any folder.
const folder = new URLSearchParams(`name=${location.pathname.split("/").at(-2)?.replace(/[+&]/g, encodeURIComponent) ?? ""}`).get("name");
if (folder) document.title = `${folder}: ${document.title}`;
