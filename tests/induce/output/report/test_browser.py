"""`report.html` in a real browser."""

import csv
import io
import shutil
import subprocess
from dataclasses import replace
from types import SimpleNamespace

import pytest
from handmade import cookies

from induce import Category
from induce.grammar.summary import LexicalEntry, Summary

pytestmark = pytest.mark.external

OUT_OF_VIEW = """() => [...document.querySelectorAll("td, th, p, input, nav a, .plot")].filter((e) => {
  const frame = (e.closest(".columns > *") ?? document.body).getBoundingClientRect();
  const box = e.getBoundingClientRect();
  return box.width && (box.right > frame.right + 1 || e.scrollWidth > e.clientWidth + 1 && e.clientWidth);
}).map((e) => e.outerHTML)"""  # noqa: E501
UNCOVERED = """() => {
  const focused = document.activeElement, box = focused.getClientRects()[0];
  return focused.contains(document.elementFromPoint(box.left + 2, box.top + 2));
}"""
COLOURS = """() => [document.body, ...document.querySelectorAll("a, .note, .wrong, .gold")].map(
  (e, i) => getComputedStyle(e)[i ? "color" : "backgroundColor"].match(/\\d+/g).map(Number))"""


@pytest.fixture
def visit(browser, tmp_path):
    """Open a report's text. Afterwards, check that it fetched nothing and raised no error."""
    page, requests, errors = browser.new_page(), set(), []
    page.on("request", lambda request: requests.add(request.url.partition("#")[0]))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))
    path = tmp_path / "report.html"

    def visit(text):
        path.write_text(text, "utf-8")
        page.goto(path.as_uri())
        return page

    yield visit
    page.close()
    assert requests == {path.as_uri()} and not errors


@pytest.fixture
def page(visit, report):
    return visit(report())


@pytest.fixture
def wordy(visit, report):
    """A lexicon of some hundreds of words."""
    rows = [("كُتُبٌ", "N", 1.0), ("مَكْتَبَة", "N", 1.0), ("كَتَّبَ", "S\\N", 1.0), ("كَتَبَ", "S\\N", 1.0)]
    for i in range(1, 250):
        rows += [(f"n{i}", "S\\N", (i + 10) / 300), (f"n{i}", "(S\\N)/N", 1 - i / 300)]
    table = {(word, Category.parse(name)): (p, p, p) for word, name, p in rows}
    entries = [
        LexicalEntry(*key[:1], "X", key[1], 999 - i) for i, key in enumerate(list(table)[:-2])
    ]
    grammar = SimpleNamespace(
        summary=lambda: Summary(tuple(entries), (), (), ()),
        category_given=lambda by, least: table if by == "word" else {},
    )
    return visit(report(grammar=grammar))


def shown(page):
    return page.locator("figure .id").all_inner_texts()


def column(page, number):
    return page.locator(f"#words td:nth-child({number})").all_inner_texts()


def test_errors_are_marked_and_the_gold_arc_is_drawn(page):
    assert shown(page)[0] == "head"
    figure = page.locator("figure").first
    assert figure.locator(".arc.wrong").all_text_contents() == ["✗"]
    assert figure.locator(".sure").all_text_contents() == ["90 / 85", "80 / 80", "10 / 5"]
    assert figure.locator(".unseen").count() == 1
    assert "attaches cats (1) to obj (3)" in " ".join(
        figure.inner_text().replace("\u200e", "").split()
    )
    gold = figure.locator(".arc.gold").bounding_box()
    first, _, last = (word.bounding_box() for word in figure.locator(".form").all())
    assert first["x"] < gold["x"] < first["x"] + first["width"]
    assert last["x"] < gold["x"] + gold["width"] < last["x"] + last["width"]
    page.fill("#find", "id:label")
    assert page.locator("figure .wrong, figure .gold").all_text_contents() == ["✗ obj", "obl"]
    page.fill("#find", "id:right")
    assert shown(page) == ["right"] and not page.locator("figure .wrong, figure .gold").count()


def test_searching_sentences(page):
    for query, expected in {
        "SLEPT": ["label"],
        "cookies I": ["right"],
        "n/n": ["long"],
        "cookie": ["right"],
        "كتب": ["arabic"],
        "arabic": ["arabic"],
        "word:obj": ["head"],
        "wrong:any": ["head", "label"],
        "wrong:head tag:noun": ["head"],
        "wrong:head tag:verb": [],
        "gold:obl": ["label"],
        "is:unseen": ["head"],
        "is:fragments": ["<i>"],
        'word:"a \\"b\\""': ["<i>"],
        "category:(( wrong:constructor": [],
    }.items():
        page.fill("#find", query)
        assert shown(page) == expected, query
    page.fill("#find", "obj")
    assert len(shown(page)) == 5
    page.click("text=Search for it as a word")
    assert shown(page) == ["head"]
    page.fill("#find", "")
    page.select_option("#sort", "position")
    assert shown(page) == ["right", "label", "head", "arabic", "<i>", "long"]


def test_more_sentences(visit, report, known_parses):
    page = visit(report(known_parses[:1] * 15))
    assert len(shown(page)) == 10
    page.click("#more-sentences")
    assert len(shown(page)) == 15 and page.is_hidden("#more-sentences")


def test_a_confusion_and_a_lexicon_row_lead_to_sentences_and_back(page):
    page.click("#relations [data-gold=obl][data-relation=obj]")
    assert shown(page) == ["label"] and page.inner_text("figure mark") == "days"
    page.fill("#search", "ate")
    page.click("#words a[data-category='(S\\\\N)/N']")
    assert shown(page) == ["right"]
    page.go_back()
    assert shown(page) == ["label"] and page.input_value("#search") == "ate"


def test_boxes_and_tables_agree_after_leaving(page):
    page.fill("#search", "slept")
    page.fill("#find", "slept")
    page.goto("about:blank")
    page.go_back()
    assert page.input_value("#search") == page.input_value("#find") == "slept"
    assert set(column(page, 1)) == {"slept"} and shown(page) == ["label"]


def test_a_word_has_the_rows_that_the_command_prints(page, induce, toy_run):
    listed = induce("lexicon", toy_run, "--by", "word", "--format", "csv").out
    rows = list(csv.DictReader(io.StringIO(listed)))
    word = max(rows, key=lambda row: sum(row["word"] == r["word"] for r in rows))["word"]
    page.fill("#search", word.upper())
    expected = [row["category"] for row in rows if row["word"] == word]
    assert column(page, 2)[: len(expected)] == expected
    assert column(page, 1).count(word) == len(expected)


def test_a_category_gives_only_itself_likeliest_first(wordy):
    wordy.fill("#search", "S\\N")
    assert "100 of 251" in wordy.inner_text("#found-words")
    wordy.click("#more-words")
    wordy.click("#more-words")
    assert column(wordy, 2) == ["S\\N"] * 251 and all(column(wordy, 5))
    expected = [1, 1, *((i + 10) / 300 for i in range(249, 0, -1))]
    assert [cell[:4] for cell in column(wordy, 3)] == [f"{p:.2f}" for p in expected]
    wordy.fill("#search", "N")
    assert column(wordy, 2) == ["N", "N"]


def test_the_exact_word_is_first_and_in_view(wordy):
    box = wordy.locator(".scroll", has=wordy.locator("#words"))
    box.evaluate("(box) => box.scrollTop = 900")
    wordy.fill("#search", "n1")
    assert box.evaluate("(box) => box.scrollTop") == 0 and column(wordy, 1)[:2] == ["n1", "n1"]
    wordy.fill("#search", "كَتَبَ")
    assert column(wordy, 1) == ["كَتَبَ", "كُتُبٌ", "كَتَّبَ", "مَكْتَبَة"]


def test_words_stay_text_and_arabic_runs_from_the_right(page):
    assert (
        page.title().endswith(": <i>.conllu, 50 trees taught") and not page.locator("img").count()
    )
    page.fill("#find", "is:fragments")
    assert page.locator(".form").all_text_contents() == ["<img src=x>", "</script>", 'a "b"']
    assert "joined from fragments" in page.inner_text("figure")
    page.fill("#find", "id:arabic")
    first, second, third = (word.bounding_box() for word in page.locator(".form").all())
    assert third["x"] + third["width"] < second["x"] < second["x"] + second["width"] < first["x"]


def test_a_word_typed_plainly_finds_all_its_spellings(visit, report):
    words = [("كتب", "a", "b"), ("كَتَبَ", "a", "b"), ("Ƙwar̃ai", "a", "b")]
    page = visit(report([cookies(each) for each in words]))
    for query, count in {"كتب": 2, "word:كتب": 1, "كَتَبَ": 1, "kwarai": 1}.items():
        page.fill("#find", query)
        assert len(shown(page)) == count, query


def test_a_relation_of_the_gold_trees_alone_is_found(page):
    page.fill("#find", "obl")
    assert shown(page) == ["label"]


def test_prefixes_in_the_lexicon(page):
    page.fill("#search", "tag:verb")
    assert column(page, 1) and all("VERB" in tags for tags in column(page, 5))
    page.fill("#search", "category:s\\n/n word:ate")
    assert (column(page, 1), column(page, 2)) == (["ate"], ["(S\\N)/N"])
    spelled = page.evaluate("spellCategory", "s\\n[ERG]/pp[to]")
    assert spelled == "(S\\N[erg])/PP[to]"


def test_every_link_of_the_lexicon_leads_to_a_sentence(page):
    links = page.locator("#lexicon td a")
    assert 5 < links.count() < page.locator("#lexicon td code").count()
    for link in links.all():
        link.click()
        assert shown(page), page.input_value("#find")


def test_the_relations_are_all_shown_and_can_be_sorted(visit, report):
    row = {"heads_right": 30, "confusions": {}}
    relations = {f"r{n:02}": row | {"words": 99 - n, "both_right": 30 - n % 7} for n in range(31)}
    page = visit(report(by_relation=relations))

    def cells(number):
        return page.locator(f"#relations td:nth-child({number})").all_inner_texts()

    assert page.evaluate("$('relations').scrollHeight > 31 * 20") and cells(3)[0] == "69"
    page.click("#relations th :text('Errors')")
    page.click("#relations th :text('Errors')")
    assert list(map(int, cells(3))) == sorted(
        r["words"] - r["both_right"] for r in relations.values()
    )
    page.click("#relations th :text('Gold')")
    assert cells(1) == list(relations)


@pytest.mark.parametrize("width", [390, 1280])
def test_the_focus_stays_in_view(visit, report, known_parses, width):
    page = visit(report(known_parses[:1] * 15))
    page.set_viewport_size({"width": width, "height": 600})
    page.press("#more-sentences", "Enter")
    assert page.evaluate("document.activeElement === $('figures').children[10].lastChild")
    page.focus("#sticks summary")
    for _ in range(30):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(UNCOVERED), page.evaluate("document.activeElement.outerHTML")


def test_brackets_face_the_way_of_their_sentence(visit, report):
    page = visit(report([cookies(("(", "كَتَبَ", ")"))]))
    direction = "(node) => getComputedStyle(node).direction"
    assert page.locator(".form").first.evaluate(direction) == "rtl"


def test_a_run_without_gold_trees(visit, induce, toy, tmp_path):
    (tmp_path / "new.txt").write_text("I/PRON ate/VERB figs/NOUN\nthe/DET dog/NOUN slept/VERB\n")
    induce("--train", toy, "--test", tmp_path / "new.txt", "--out", tmp_path / "mine")
    page = visit((tmp_path / "mine" / "report.html").read_text("utf-8"))
    assert page.title() == f"{tmp_path.name}: {toy.name}, untaught"
    assert "is an estimate" in page.inner_text("#scores")
    assert not page.locator("#relations, #calibration, .wrong, .gold, [value=errors]").count()
    for query, count in {"figs": 1, "nsubj": 2, "wrong:any": 0, "gold:nsubj": 0, "": 2}.items():
        page.fill("#find", query)
        assert len(shown(page)) == count, query
    page.fill("#search", "slept")
    page.locator("#words a").first.click()
    assert page.inner_text("figure mark") == "slept"


def check_layout(page):
    page.click("#rules summary")
    page.click("#sticks summary")
    for width in (390, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(OUT_OF_VIEW) == []
    assert not page.locator(".scroll:not([tabindex])").count()


def test_every_column_is_in_view(page):
    check_layout(page)


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        (("--iterations", 500), "Converged."),
        (("--iterations", 2), "Not converged."),
        (("--inference", "mcmc", "--warmup", 0, "--draws", 5), "Not converged."),
    ],
)
@pytest.mark.parametrize("gold", [True, False])
def test_real_runs(visit, induce, toy, tmp_path, options, verdict, gold):
    (tmp_path / "new.txt").write_text("I/PRON ate/VERB figs/NOUN\nthe/DET of/ADP the/DET\n")
    test = toy if gold else tmp_path / "new.txt"
    induce("--train", toy, "--test", test, "--out", tmp_path / "run", *options)
    page = visit((tmp_path / "run" / "report.html").read_text("utf-8"))
    assert page.inner_text("#convergence b") == verdict
    assert ("chains" in page.inner_text("#settings")) == ("mcmc" in options)
    assert ("Baseline" in page.inner_text("#scores")) == gold
    assert page.locator("figure .arc").first.is_visible()
    check_layout(page)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_contrast(page, scheme):
    def luminance(colour):
        linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
        return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    page.emulate_media(color_scheme=scheme)
    paper, *inks = map(luminance, page.evaluate(COLOURS))
    assert min(max(ink / paper, paper / ink) for ink in inks) >= 4.5


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_a_wide_derivation_is_printed_whole(page, tmp_path):
    page.fill("#find", "id:long")
    page.pdf(path=tmp_path / "a.pdf", format="A4")
    printed = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], text=True).split()
    # Once in the sentence's text, and again in its drawing.
    assert all(printed.count(f"word{i}") >= 2 for i in range(60))


def test_a_page_without_sentences_still_shows_its_lexicon(visit, report):
    page = visit(report([]))
    assert page.locator("#sentences").is_hidden() and page.locator("#holds").is_visible()
    page.fill("#search", "dog")
    assert "dog" in page.locator("#words").inner_text()
    assert page.locator("a[href='#sentences']").count() == 0


def test_glosses_stand_under_their_words_and_can_be_searched(visit, report):
    parse = cookies()
    source = "# text_en = <b>I</b> ate", "# speaker = <i>A"
    sentence = replace(parse.sentence, glosses=("1SG", "eat-PST", "</script>"), source=source)
    page = visit(report([replace(parse, sentence=sentence), cookies()]))
    assert page.locator(".translation").all_inner_texts() == ["‘<b>I</b> ate’"]
    assert "<i>A" in page.locator("figcaption").first.inner_text()
    assert page.locator(".tree .gloss").all_text_contents() == list(sentence.glosses)
    word, gloss = (page.locator(f".tree .{kind}").nth(1) for kind in ("form", "gloss"))
    assert word.get_attribute("x") == gloss.get_attribute("x")
    assert float(word.get_attribute("y")) < float(gloss.get_attribute("y"))
    page.fill("#find", "gloss:pst")
    page.wait_for_function("document.querySelectorAll('figure').length === 1")
    assert page.locator("figure mark").all_inner_texts() == ["ate"]
