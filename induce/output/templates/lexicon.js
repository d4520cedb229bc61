// The two tables of the lexicon: categories by tag and by word.
const ROWS_AT_ONCE = 100;

function lexiconRows(entries) {
  return entries.flatMap(([name, ...rows]) => {
    const keys = { name, exact: exact(name), loose: loose(name) };
    return rows.map(([category, p, low, high, count, ...examples]) =>
      ({ ...keys, category: NAMES[category], p, low, high, count, examples }));
  });
}

const LEXICON = { tag: lexiconRows(DATA.tags), word: lexiconRows(DATA.words) };
const lexiconMatches = { tag: [], word: [] };

// Searches both tables. Each term narrows what the one before it found.
function searchLexicon(query) {
  const terms = [...query.matchAll(/(?:(word|tag|category):)?(?:"([^"]*)"|(\S+))/gi)];
  const hasPrefix = terms.some(([, prefix]) => prefix);
  return (hasPrefix ? terms : query ? [[, , query]] : [])
    .reduce((tables, [, prefix, quoted, plain]) => searchTables(tables, prefix?.toLowerCase(), quoted ?? plain), LEXICON);
}

// A category or a tag gives only its rows. A word gives its rows, then those that differ from it
// only in accents, then those that begin with it or contain it.
function searchTables(tables, kind, text) {
  const both = (select) => ({ tag: select(tables.tag), word: select(tables.word) });
  if (kind === "category" || (!kind && isCategory(text))) {
    const category = spellCategory(text);
    return both((rows) => rows.filter((row) => row.category === category).sort((a, b) => b.p - a.p || b.count - a.count));
  }
  if (kind === "tag" || (!kind && tables.tag.some((row) => row.name === text))) {
    return {
      tag: tables.tag.filter((row) => row.exact === exact(text)),
      word: tables.word.filter((row) => row.examples.some((tag) => exact(tag) === exact(text))),
    };
  }
  const form = exact(text), bare = loose(text) || form;
  const tests = [
    (row) => row.exact === form,
    (row) => row.loose === bare,
    (row) => row.loose.startsWith(bare),
    (row) => row.loose.includes(bare),
  ];
  const matches = both((rows) => [...new Set(tests.flatMap((test) => rows.filter(test)))]);
  const tags = new Set(matches.word.filter(tests[0]).flatMap((row) => row.examples));
  return { word: matches.word, tag: tags.size ? tables.tag.filter((row) => tags.has(row.name)) : matches.tag };
}

function lexiconRow(row, by) {
  const decimal = (percent) => (percent / 100).toFixed(2);
  const examples = row.examples.slice(0, 3).flatMap((text) => [element("bdi", {}, text), "\u200e, "]).slice(0, -1);
  // The lexicon is of the training text, so only some of its rows have a sentence on this page.
  const used = USES[by].get(row.exact), name = element("bdi", {}, row.name), category = element("code", {}, row.category);
  return element("tr", {},
    element("td", {}, used ? sentenceLink({ [by]: row.name }, name) : name),
    element("td", {}, used?.has(row.category) ? sentenceLink({ [by]: row.name, category: row.category }, category) : category),
    element("td", { class: "n" }, decimal(row.p), element("span", { class: "note interval" }, ` ${decimal(row.low)}–${decimal(row.high)}`)),
    element("td", { class: "n" }, row.count.toFixed(1)),
    element("td", {}, ...(examples.length ? examples : [element("span", { class: "note" }, "prior only")])));
}

function showLexicon() {
  Object.assign(lexiconMatches, searchLexicon($("search").value.trim()));
  for (const by of ["tag", "word"]) {
    $(`${by}s`).replaceChildren();
    $(`${by}s`).closest(".scroll").scrollTo(0, 0);
    showMoreRows(by);
  }
}

function showMoreRows(by) {
  const body = $(`${by}s`), rows = lexiconMatches[by], start = body.rows.length;
  body.append(...rows.slice(start, start + ROWS_AT_ONCE).map((row) => lexiconRow(row, by)));
  const cut = body.rows.length < rows.length;
  $(`found-${by}s`).textContent = `${cut ? `The first ${commas(body.rows.length)} of ` : ""}${counted(rows.length, "row")}.`;
  $(`more-${by}s`).hidden = !cut;
  return body.rows[start];
}
