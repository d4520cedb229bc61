"""`report.html`, as text and in a real browser."""

import csv
import io
import re
import shutil

import pytest

RESPELLED = {
    "dog": "</script><script>document.title='run'</script>",
    "cat": "<img src=x onerror=\"document.title='run'\">",
    "cake": "=1+1",
}
HEBREW = "I/PRON ate/VERB cookies/NOUN", "אני/PRON אכלתי/VERB עוגיות/NOUN"


@pytest.fixture(scope="module")
def run(induce, toy, tmp_path_factory):
    """The toy corpus with awkward words, which compiles to the same shapes."""
    folder, text = tmp_path_factory.mktemp("report"), toy.read_text()
    for word, spelling in RESPELLED.items():
        text = text.replace(f"\t{word}\t", f"\t{spelling}\t")
    (folder / "<i>.conllu").write_text(text)
    (folder / "test.txt").write_text(f"{HEBREW[1]}\n{HEBREW[0]} <u>/NOUN", "utf-8")
    induce("--train", folder / "<i>.conllu", "--test", folder / "test.txt", "--out", folder)
    return folder


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--disable-quic"])


@pytest.fixture
def visit(browser):
    """Open a report. Afterwards, check that it fetched nothing and raised no error."""
    page, requests, errors = browser.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))

    def visit(folder):
        page.goto((folder / "report.html").as_uri())
        return page

    yield visit
    page.close()
    assert len(requests) == 1 and not errors


def test_words_are_not_markup_or_formulas(induce, run):
    page = (run / "report.html").read_text("utf-8")
    assert page.count("<script") == 2 and not re.search("<img|<i>|<u>", page)
    rows = csv.reader(io.StringIO(induce("lexicon", run, "--by", "word", "--format", "csv").out))
    assert {"'=1+1", RESPELLED["cat"]} <= {row[0] for row in rows}


@pytest.mark.external
def test_every_section_shows_and_the_search_works(visit, toy_run):
    page = visit(toy_run)
    assert "attach right" in page.inner_text("#scores")
    assert "subject before verb" in page.inner_text("#order")
    for selector in ("#training svg", "#derivations .arc", "#sticks .bar"):
        assert page.locator(selector).first.is_visible()
    page.fill("#search", "SLEPT")
    assert page.inner_text("#words tr").split()[:2] == ["slept", "S\\N"]
    page.fill("#search", "no such word")
    assert page.locator("#lexicon tbody tr:visible").count() == 0
    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380


@pytest.mark.external
def test_words_stay_text_and_hebrew_runs_from_the_right(visit, run):
    page = visit(run)
    page.fill("#search", "document.title")
    assert set(page.locator("#words td:first-child").all_inner_texts()) == {
        RESPELLED["dog"],
        RESPELLED["cat"],
    }
    assert page.title() == "The grammar of <i>.conllu"
    words = page.locator("figure[dir=rtl] .word")
    assert words.all_text_contents() == ["אני", "אכלתי", "עוגיות"]
    first, second, third = (word.bounding_box() for word in words.all())
    assert third["x"] + third["width"] < second["x"] < second["x"] + second["width"] < first["x"]
