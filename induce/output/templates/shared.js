// The page's data, and what the sentences and the lexicon both need.
const DATA = JSON.parse($("data").textContent);
const NAMES = DATA.names;

const exact = (text) => text.normalize("NFC").toLowerCase();
// Spells as people type: without accents or vowel marks, and with the keyboard's letters.
const PLAIN = new Map(Object.entries(DATA.plain));
const loose = (text) => [...text.toLowerCase().normalize("NFKD").replace(/\p{Mn}/gu, "")].map((letter) => PLAIN.get(letter) ?? letter).join("");

// A category as the grammar spells it, so that `s\n/n` finds `(S\N)/N`; null if it is not one.
function spellCategory(text) {
  const atoms = new Map([["s", "S"], ["n", "N"], ["pp", "PP"], ["conj", "conj"], ["punct", "punct"]]);
  const tokens = exact(text).match(/\[[^[\]]+\]|\w+|\S/g) ?? [];
  const bracketed = (part) => (/[\\/]/.test(part) ? `(${part})` : part);
  const operand = () => {
    const token = tokens.shift();
    if (token !== "(") return atoms.has(token) ? atoms.get(token) + (/^\[./.test(tokens[0]) ? tokens.shift() : "") : null;
    const inner = chain();
    return tokens.shift() === ")" ? inner : null;
  };
  const chain = () => {
    let category = operand();
    while (category && (tokens[0] === "/" || tokens[0] === "\\")) {
      const slash = tokens.shift(), argument = operand();
      category = argument && bracketed(category) + slash + bracketed(argument);
    }
    return category;
  };
  const whole = tokens.length < 200 ? chain() : null;
  return tokens.length ? null : whole;
}

// Whether a bare search term is meant as a category: `N` is, but `n` may be a word.
function isCategory(text) {
  const category = spellCategory(text);
  return category !== null && (category === text || /[\\/[]/.test(text));
}

// A link that navigation.js turns into a search of the sentences.
function sentenceLink(terms, ...children) {
  const link = element("a", { href: "#sentences" }, ...children);
  Object.assign(link.dataset, terms);
  return link;
}
