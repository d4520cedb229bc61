// The page's data, and what the sentences and the lexicon both need.
const DATA = JSON.parse($("data").textContent);
const NAMES = DATA.names;

const exact = (text) => text.normalize("NFC").toLowerCase();
// Strips accents and vowel marks, which people often leave out when they type.
const loose = (text) => text.normalize("NFKD").replace(/[\p{Mn}\u0640]/gu, "").toLowerCase();

// A category as the grammar spells it, so that `s\n/n` finds `(S\N)/N`; null if it is not one.
function spellCategory(text) {
  const atoms = new Map([["s", "S"], ["n", "N"], ["conj", "conj"], ["punct", "punct"]]);
  const tokens = text.toLowerCase().match(/\w+|\S/g) ?? [];
  const bracketed = (part) => (/[\\/]/.test(part) ? `(${part})` : part);
  const operand = () => {
    const token = tokens.shift();
    if (token !== "(") return atoms.get(token) ?? null;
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
  return category !== null && (category === text || /[\\/]/.test(text));
}

// A link that navigation.js turns into a search of the sentences.
function sentenceLink(terms, ...children) {
  if (!DATA.sentences.length) return element("span", {}, ...children);
  const link = element("a", { href: "#sentences" }, ...children);
  Object.assign(link.dataset, terms);
  return link;
}
