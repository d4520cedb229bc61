// Search the parsed sentences, and list them a few at a time.
const SENTENCES_AT_ONCE = 10;
const SENTENCES = DATA.sentences.map((sentence) => {
  const marks = [...(sentence.marks ?? "")].filter((mark) => mark !== "-").map(Number);
  return Object.assign(sentence, {
    id: sentence.id || `${sentence.position + 1} on this page`,
    exact: sentence.words.map(exact),
    loose: sentence.words.map(loose),
    categories: sentence.steps.filter((_, i, steps) => i % 3 === 0 && steps[i + 2] === 0),
    // 1 for a wrong head, plus 2 for a wrong label.
    wrong: (i) => Number(sentence.marks?.[i]) || 0,
    errors: marks.filter(Boolean).length,
    wrongHeads: marks.filter((mark) => mark & 1).length,
    wrongLabels: marks.filter((mark) => mark & 2).length,
    scored: marks.length,
  });
});

const gathered = (key) => new Set(SENTENCES.flatMap((sentence) => sentence[key] ?? []));
const FORMS = gathered("exact"), LOOSE_FORMS = gathered("loose");
const SPELLINGS = new Map([...LOOSE_FORMS].map((form) => [form, []]));
for (const form of FORMS) SPELLINGS.get(loose(form))?.push(form);
const TAGS = new Set([...gathered("tags")].map((tag) => NAMES[tag]));
const labelsOf = (key) => new Set([...gathered(key)].flatMap((n) => [NAMES[n], NAMES[n].split(":")[0]]));
const RELATIONS = labelsOf("labels"), GOLD_RELATIONS = labelsOf("goldLabels");
const ORDERS = {
  doubt: () => 0, // The data comes in this order.
  errors: (a, b) => b.errors - a.errors,
  length: (a, b) => a.words.length - b.words.length,
  position: (a, b) => a.position - b.position,
};

const isRelation = (name, wanted) => name === wanted || Boolean(name?.startsWith(`${wanted}:`));

// For each kind of search term, a function from its value to a test of word `i` of a sentence.
const TERMS = {
  word: (text) => {
    const form = exact(text);
    return (s, i) => s.exact[i] === form;
  },
  like: (text) => {
    const form = loose(text), whole = LOOSE_FORMS.has(form);
    return (s, i) => (whole ? s.loose[i] === form : form !== "" && s.loose[i].includes(form));
  },
  tag: (text) => (s, i) => NAMES[s.tags[i]] === text.toUpperCase(),
  gloss: (text) => {
    // `PST` finds `go-PST`, and so does `go-PST`.
    const parts = (gloss) => ` ${exact(gloss).replace(/[-=~.:_\s]+/g, " ").trim()} `, wanted = parts(text);
    return (s, i) => s.glosses?.some((line) => NAMES[line[i]] && parts(NAMES[line[i]]).includes(wanted));
  },
  category: (text) => {
    const category = spellCategory(text);
    return (s, i) => NAMES[s.categories[i]] === category;
  },
  relation: (text) => (s, i) => isRelation(NAMES[s.labels[i]], text),
  gold: (text) => (s, i) => s.marks?.[i] !== "-" && isRelation(NAMES[s.goldLabels?.[i]], text),
  wrong: (text) => (s, i) => s.wrong(i) & ({ head: 1, label: 2, any: 3 }[text] ?? 0),
  is: (text) => (s, i) => (text === "unseen" ? s.unseen?.includes(i) : text === "fragments" && s.fragments && !s.heads[i]),
  id: (text) => (s, i) => s.id === text && !s.heads[i],
};

const writeTerm = (kind, value) => `${kind}:${/[\s"]/.test(value) ? JSON.stringify(value) : value}`;

// What a term without a prefix may be, likeliest first.
function kindsOf(text) {
  // A word typed without marks stands for all its spellings, even if the text has it so too.
  const isWord = FORMS.has(exact(text)), isPlain = loose(text) === exact(text).normalize("NFKD");
  const hasVariants = SPELLINGS.get(loose(text))?.some((form) => form !== exact(text));
  const kinds = {
    tag: TAGS.has(text),
    relation: RELATIONS.has(text),
    gold: GOLD_RELATIONS.has(text) && !RELATIONS.has(text) && text !== "_",
    category: isCategory(text),
    ...(isPlain ? { like: hasVariants, word: isWord } : { word: isWord, like: hasVariants }),
    id: SENTENCES.some((sentence) => sentence.id === text),
  };
  const possible = Object.keys(kinds).filter((kind) => kinds[kind]);
  return possible.length ? possible : ["like"];
}

function readQuery(query) {
  if (SENTENCES.some((sentence) => sentence.id === query.trim()) && /\s/.test(query.trim())) {
    return [{ kind: "id", others: [], value: query.trim() }];
  }
  const pattern = new RegExp(`(?:(${Object.keys(TERMS).join("|")}):)?(?:("(?:[^"\\\\]|\\\\["\\\\])*")|(\\S+))`, "g");
  return [...query.matchAll(pattern)].map(([, prefix, quoted, plain]) => {
    const value = quoted ? quoted.slice(1, -1).replace(/\\(.)/g, "$1") : plain;
    const [kind, ...others] = prefix ? [prefix] : kindsOf(value);
    return { kind, others, value };
  });
}

// Finds the sentences that match. Terms describe one word, but each further form starts another.
function searchSentences(terms) {
  const groups = [[]];
  let forms = 0;
  for (const { kind, value } of terms) {
    const test = TERMS[kind](value);
    if (kind === "id") groups.unshift([test]);
    else if ((kind === "word" || kind === "like") && forms++) groups.push([test]);
    else groups.at(-1).push(test);
  }
  const wanted = groups.filter((tests) => tests.length);
  return SENTENCES.flatMap((sentence) => {
    const matched = wanted.map((tests) => [...sentence.words.keys()].filter((i) => tests.every((test) => test(sentence, i))));
    return matched.every((words) => words.length) ? [{ sentence, matched: matched.flat() }] : [];
  });
}

// Each word and each tag of the page's sentences, with the categories that it has there.
const USES = { word: new Map(), tag: new Map() };
for (const sentence of SENTENCES) {
  sentence.words.forEach((_, i) => {
    for (const [by, name] of [["word", sentence.exact[i]], ["tag", exact(NAMES[sentence.tags[i]])]]) {
      USES[by].set(name, (USES[by].get(name) ?? new Set()).add(NAMES[sentence.categories[i]]));
    }
  });
}

function captionOf(sentence) {
  const notes = [`confidence ${sentence.confidence}%`];
  if (sentence.marks) {
    notes.push(`${sentence.wrongHeads} of ${counted(sentence.scored, "head")} wrong`);
    if (sentence.wrongLabels) notes.push(`${counted(sentence.wrongLabels, "label")} wrong`);
  }
  if (sentence.fragments) notes.push("no full derivation: joined from fragments");
  if (sentence.taught) notes.push("taught, so not scored");
  if (sentence.tagged) notes.push("tags predicted");
  notes.push(...(sentence.recording ?? []));
  if (sentence.place) notes.push(sentence.place);
  return element("p", { class: "note" }, element("b", { class: "id" }, element("bdi", {}, sentence.id)), ` · ${notes.join(" · ")}`);
}

// A note on the words whose arcs differ from the derivation's, punctuation aside.
function overruled(sentence) {
  const word = (i) => [element("bdi", {}, element("i", {}, sentence.words[i])), `\u200e\u00a0(${i + 1})`];
  const moves = (sentence.derived ?? []).flatMap((head, i) =>
    head === sentence.heads[i] || NAMES[sentence.categories[i]] === "punct"
      ? []
      : [...word(i), ...(head ? [" to ", ...word(head - 1)] : [" as the root"]), "; "]);
  return moves.length ? [element("p", { class: "note" }, "Unlike the arcs, the derivation attaches ", ...moves.slice(0, -1), ".")] : [];
}

function figureOf({ sentence, matched }) {
  const dir = sentence.rtl ? "rtl" : "ltr";
  const words = sentence.words.flatMap((word, i) => [matched.includes(i) ? element("mark", {}, word) : word, " "]);
  const withSteps = $("steps").checked;
  return element("figure", {},
    element("figcaption", {}, captionOf(sentence), element("p", { class: "text", dir }, ...words),
      ...(sentence.translations ?? []).map((text) => element("p", { class: "translation", dir: "auto" }, `‘${text}’`))),
    element("div", { class: "scroll", dir, tabindex: 0, role: "group", "aria-label": `Sentence ${sentence.id}` },
      ...drawSentence(sentence, matched, withSteps)),
    ...(withSteps ? overruled(sentence) : []));
}

function describeSearch(terms, matches, shown) {
  const named = { like: "a word like", gold: "gold relation", id: "ID", is: "" };
  const asked = terms.flatMap(({ kind, value }, i) => [`${i ? "," : " for"} ${named[kind] ?? kind} `, element("bdi", {}, element("b", {}, value))]);
  const offers = { like: "Search for it with any accents.", id: "Search for it as an ID.", gold: "Search for it as a gold relation." };
  const others = terms.length === 1 ? terms[0].others : [];
  return [
    matches ? counted(matches, "sentence") : "No sentence on this page", ...asked,
    shown < matches ? `; the first ${shown} are shown.` : ".",
    ...others.flatMap((kind) => [" ", sentenceLink({ [kind]: terms[0].value }, offers[kind] ?? `Search for it as a ${kind}.`)]),
  ];
}

let sentenceMatches = [], sentenceTerms = [];

function showSentences() {
  const order = ORDERS[$("sort").value];
  sentenceTerms = readQuery($("find").value);
  sentenceMatches = searchSentences(sentenceTerms).sort((a, b) => order(a.sentence, b.sentence));
  $("figures").classList.toggle("fit", $("fit").checked);
  $("figures").replaceChildren();
  showMoreSentences();
}

function showMoreSentences() {
  const start = $("figures").children.length;
  const figures = sentenceMatches.slice(start, start + SENTENCES_AT_ONCE).map(figureOf);
  $("figures").append(...figures);
  for (const figure of figures) {
    const box = figure.querySelector(".scroll"), frame = box.getBoundingClientRect();
    const first = box.querySelector(".found")?.getBoundingClientRect();
    if (first && (first.left < frame.left || first.right > frame.right)) {
      box.scrollLeft += (first.left + first.right - frame.left - frame.right) / 2;
    }
    if (box.scrollWidth > box.clientWidth) figure.querySelector(".note").append(element("span", { class: "hint" }, " · scroll sideways ↔"));
  }
  const shown = start + figures.length;
  $("matches").replaceChildren(...describeSearch(sentenceTerms, sentenceMatches.length, shown));
  $("more-sentences").hidden = shown >= sentenceMatches.length;
  return figures[0]?.querySelector(".scroll");
}
