// A box to type in, over a list of choices with the likeliest first.
const percent = (share) => `${Math.round(100 * share)}%`;
const folded = (text) => text.normalize("NFKD").replace(/\p{Mn}/gu, "").toLowerCase();

class Picker {
  // `choose` gets a choice's value. With `isOpen`, a text that matches none may be chosen too.
  constructor(id, title, key, { choose, leave, isOpen = false, skipsCurrent = true }) {
    Object.assign(this, { id, choose, isOpen, skipsCurrent, choices: [], shown: [], active: 0 });
    this.input = element("input", {
      id: `${id}-input`, role: "combobox", "aria-controls": `${id}-list`, "aria-expanded": true,
      "aria-autocomplete": "list", autocomplete: "off", spellcheck: false, dir: "auto", placeholder: "Type to narrow",
    });
    this.title = element("span", {}, title);
    this.list = element("ul", { id: `${id}-list`, role: "listbox", "aria-label": title, tabindex: -1 });
    const heading = element("label", { for: this.input.id }, this.title, ...(key ? [" ", element("kbd", {}, key)] : []));
    $(id).classList.add("picker");
    $(id).append(heading, this.input, this.list);
    this.input.oninput = () => this.draw();
    this.input.onblur = () => this.clear();
    this.input.onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.isComposing) return;
      if (step) this.mark((this.active + step + this.shown.length) % this.shown.length);
      else if (event.key === "Enter") event.repeat || this.take(this.shown[this.active]);
      else if (event.key === "Escape") leave ? leave() : this.clear();
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    this.list.onmousedown = (event) => event.preventDefault(); // The box keeps what was typed.
  }

  // Each choice has a `value` and a `name`, and may have a `number`, a `note` and a `probability`.
  offer(choices, current, isGiven) {
    const marked = this.isMoved && this.shown[this.active]?.value;
    Object.assign(this, { choices, current, isGiven });
    this.draw();
    const place = document.activeElement === this.input ? this.shown.findIndex(({ value }) => value === marked) : -1;
    if (place >= 0) this.mark(place);
  }

  clear() {
    if (!this.input.value) return;
    this.input.value = "";
    this.draw();
  }

  take(choice) {
    if (!choice) return;
    this.clear();
    this.isMoved = false;
    this.choose(choice.value);
  }

  draw() {
    const typed = this.input.value.trim(), wanted = folded(typed);
    const rank = ({ name, number, note = "" }) => {
      const tests = [`${number}` === wanted, folded(name) === wanted, folded(name).startsWith(wanted), folded(name).includes(wanted), folded(note).startsWith(wanted)];
      return wanted ? tests.indexOf(true) : 0;
    };
    this.shown = this.choices.filter((choice) => rank(choice) >= 0).sort((a, b) => rank(a) - rank(b));
    if (this.isOpen && typed && !this.shown.some(({ name }) => folded(name) === wanted)) {
      this.shown.push({ value: typed, name: typed, note: "as typed" });
    }
    this.list.replaceChildren(...this.shown.map((choice, place) => this.row(choice, place)));
    // Whoever opens a list wants something else than they have.
    this.mark(!typed && this.skipsCurrent && this.shown.length > 1 && this.shown[0].value === this.current ? 1 : 0);
    this.list.scrollTop = 0;
    this.isMoved = false;
  }

  row(choice, place) {
    const { value, name, number, note = "", probability } = choice;
    const kind = value !== this.current ? "" : this.isGiven ? "current given" : "current";
    const row = element("li", { id: `${this.id}-${place}`, role: "option", class: kind, title: note },
      ...(number === undefined ? [] : [element("span", { class: "number" }, `${number}`)]),
      element("bdi", { class: "name" }, name), element("bdi", { class: "note" }, note),
      element("span", { class: "share" }, probability >= 0.005 ? percent(probability) : ""));
    row.onclick = () => this.take(choice);
    return row;
  }

  mark(place) {
    Object.assign(this, { active: place, isMoved: true });
    [...this.list.children].forEach((row, i) => row.setAttribute("aria-selected", i === place));
    const row = this.list.children[place];
    this.input.setAttribute("aria-activedescendant", row?.id ?? "");
    if (row) this.list.scrollTop = Math.min(row.offsetTop, Math.max(this.list.scrollTop, row.offsetTop + row.offsetHeight - this.list.clientHeight));
  }
}

// The ranked values, and then the others.
function withRest(ranked = [], all, describe) {
  const probabilities = new Map(ranked);
  return [...new Set([...probabilities.keys(), ...all])]
    .map((value) => ({ value, probability: probabilities.get(value), ...describe(value) }));
}

const MEANINGS = new Map(Object.entries({
  ADJ: "adjective", ADP: "adposition", ADV: "adverb", AUX: "auxiliary", CCONJ: "coordinator", DET: "determiner",
  INTJ: "interjection", NOUN: "noun", NUM: "numeral", PART: "particle", PRON: "pronoun", PROPN: "name",
  PUNCT: "punctuation", SCONJ: "subordinator", SYM: "symbol", VERB: "verb", X: "other",
  acl: "clause on a noun", advcl: "adverbial clause", advmod: "adverb", amod: "adjective on a noun", appos: "apposition",
  aux: "auxiliary", case: "adposition", cc: "coordinator", ccomp: "complement clause", clf: "classifier",
  compound: "part of a compound", conj: "later conjunct", cop: "copula", csubj: "clause as subject", dep: "unspecified",
  det: "determiner", discourse: "discourse marker", dislocated: "dislocated phrase", expl: "expletive",
  fixed: "fixed expression", flat: "part of a name", goeswith: "piece of a word", iobj: "indirect object",
  list: "item of a list", mark: "subordinator", nmod: "noun on a noun", nsubj: "subject", nummod: "numeral",
  obj: "object", obl: "oblique", orphan: "left by ellipsis", parataxis: "loosely joined clause", punct: "punctuation",
  reparandum: "false start", root: "main predicate", vocative: "person addressed", xcomp: "complement with a shared subject",
}));
const named = (name) => ({ name, note: MEANINGS.get(name.split(":")[0]) ?? "" });
