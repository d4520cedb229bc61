"""Whole jobs: the command in a process of its own, and its page in a real browser."""

import re
import resource
import shutil
import signal
import subprocess
import sys
import threading
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import conllu
import pytest
import requests

from induce.editor.importing import add, read_texts
from induce.editor.project import Project
from induce.editor.retraining import retrain_here
from induce.readers.read import CorpusReader

pytestmark = pytest.mark.external

GLOSSED = Path(__file__).parents[3] / "examples" / "velmuri.txt"
MARKUP = "<img/src=x/onerror=alert(1)>"
ODD_TEXT = "\n".join(
    [
        " ".join(["the/DET dog/NOUN saw/VERB a/DET cat/NOUN and/CCONJ"] * 10) + " slept/VERB",
        "كَتَبَ/VERB الوَلَدُ/NOUN رِسَالَةً/NOUN",
        f"ą̃́ə̰̄̀ʔ/NOUN {MARKUP}/NOUN ran/VERB",
    ]
)
FAINTEST = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const light = (colour) => [.2126, .7152, .0722].reduce((sum, weight, i) => {
    const share = channels(colour)[i] / 255;
    return sum + weight * (share <= .04045 ? share / 12.92 : ((share + .055) / 1.055) ** 2.4);
  }, .05);
  const behind = (node) => {
    const colour = getComputedStyle(node).backgroundColor;
    return channels(colour)[3] === 0 ? behind(node.parentElement) : colour;
  };
  return Math.min(...[...document.querySelectorAll("body *")]
    .filter((node) => node.checkVisibility() && [...node.childNodes].some((c) => c.data?.trim()))
    .map((node) => light(getComputedStyle(node).color) / light(behind(node)))
    .map((ratio) => Math.max(ratio, 1 / ratio)));
}"""
OVERFLOW = """() => [document.documentElement, ...document.querySelectorAll("main, header, .bar")]
  .some((node) => node.scrollWidth > node.clientWidth + 1)"""


class Server:
    def __init__(self, *words):
        command = [sys.executable, "-m", "induce", "edit", *map(str, words), "--no-browser"]
        # A shell's background job ignores Ctrl-C, and the server would inherit that.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        signal.signal(signal.SIGINT, before)
        self.address = self.process.stdout.readline().strip()
        self.root, _, token = self.address.partition("/?token=")
        self.headers = {"Authorization": f"Bearer {token}"}

    def ask(self, path, **body):
        with requests.Session() as session:
            session.trust_env = False
            method, url = "POST" if body else "GET", f"{self.root}/api/{path}"
            return session.request(
                method, url, json=body or None, headers=self.headers, timeout=120
            )

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.communicate(timeout=120)
        return self.process.returncode


@pytest.fixture
def serve():
    servers = []

    def serve(*words):
        servers.append(Server(*words))
        return servers[-1]

    yield serve
    for server in servers:
        if server.process.returncode is None:
            server.stop(signal.SIGTERM)


@pytest.fixture
def visit(browser):
    """Open an address. Afterwards, check that no script failed and nothing else was fetched."""
    from playwright.sync_api import expect

    expect.set_options(timeout=120_000)
    context, faults, hosts = browser.new_context(viewport={"width": 1024, "height": 720}), [], set()
    context.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    context.on("weberror", lambda fault: faults.append(fault.error))
    context.set_default_timeout(120_000)

    def visit(address):
        page = context.new_page()
        page.goto(address)
        return page

    yield visit
    context.close()
    assert not faults and hosts <= {"127.0.0.1"}


@pytest.fixture(scope="module")
def trained(tmp_path_factory, toy):
    """A project of the odd sentences and the toy text, whose grammar is already saved."""
    folder = tmp_path_factory.mktemp("trained")
    (folder / "odd.txt").write_text(ODD_TEXT, "utf-8")
    with Project(folder / "project", may_create=True) as project:
        add(project, read_texts(project, CorpusReader(), [folder / "odd.txt", toy], False))
    list(retrain_here(project.folder))
    return project.folder


@pytest.fixture
def folder(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "project")


def press(page, *keys):
    """Press keys or type words, and wait until what they changed is saved."""
    for key in keys:
        is_key = len(key) == 1 or re.fullmatch(r"[A-Z][A-Za-z+]+", key)
        page.keyboard.press(key) if is_key else page.keyboard.type(key)
    saved(page)


def saved(page):
    page.evaluate("() => saving.queue")


def shown(page, cell):
    return page.evaluate("(cell) => checking.sentence.words.map((word) => word[cell])", cell)


def see(page, selector, text):
    from playwright.sync_api import expect

    expect(page.locator(selector).first).to_contain_text(text)
    expect(page.locator(selector).first).to_be_visible()


def at_sentence(page, key):
    page.evaluate("(key) => location.hash = `check/${key}/0`", key)
    page.wait_for_selector(f"#sentence[data-key='{key}'] .chip.label:not(.blank)")
    return page


def test_from_a_glossed_text_to_a_treebank_by_keyboard(serve, visit, tmp_path, induce):
    source, project = GLOSSED.read_bytes(), tmp_path / "project"
    server = serve(project, GLOSSED)
    page = visit(server.address)
    see(page, "#word-picker li .share", "%")
    see(page, "#estimate", "% of heads")
    press(page, "Shift+Tab")
    page.fill("#word-query", "lomo")
    see(page, "#word-title", "lomo‘fish’")
    page.focus("#word-picker-input")
    press(page, "nou", "Enter")
    see(page, "#word-list .chip", "NOUN")

    at_sentence(page, 2)
    see(page, ".column .tier", "mela-ku")
    assert page.input_value("#translation") == "The woman caught a fish."
    press(page, "h", "lomo", "Enter", "l", "nmod:poss", "Enter", "ArrowRight", "ArrowRight", "r")
    assert shown(page, "head")[0::2] == [2, 0] and page.locator(".arc.given").count() == 2
    press(page, "t", "verb", "Enter", "e", "tap", "Enter", "f", "Control+a", "Tense=Past", "Enter")
    press(page, "n", "ask again", "Enter", "!", "d")
    see(page, ".derivation", "N")
    press(page, "Enter")
    see(page, "#checked", "4 of")
    see(page, "#learning.good", "Model current")
    assert server.stop() == 0
    see(page, "#offline", "Nothing can be saved")

    page = visit(serve(project, GLOSSED).address)
    see(page, "#checked", "4 of")
    press(page, "u")
    see(page, "#checked", "0 of")
    assert shown(page, "label")[0] == "nmod:poss" and page.input_value("#note") == "ask again"
    press(page, "Control+y", "3")
    see(page, "#found", "sentences")
    press(page, "label:poss lemma:mela")
    see(page, "#found", "No matches")
    page.fill("#query", "again")
    see(page, "#sentence-list", "Flagged")
    press(page, "Escape", "5")
    with page.expect_download() as download:
        page.click("#export button")
    (tree,) = conllu.parse(Path(download.value.path()).read_text("utf-8"))
    assert (tree[0]["head"], tree[0]["deprel"], tree[2]["lemma"]) == (2, "nmod:poss", "tap")
    assert tree[2]["feats"] == {"Tense": "Past"} and tree[1]["misc"]["Gloss"] == "fish"
    (again,) = conllu.parse(induce("export", project, "--checked").out)
    assert [word["head"] for word in again] == [word["head"] for word in tree]
    assert GLOSSED.read_bytes() == source


def test_by_mouse_with_splitting_and_an_upload(serve, visit, folder):
    page = at_sentence(visit(serve(folder).address), 3)
    words = page.locator(".column .form")
    words.nth(0).drag_to(words.nth(1))
    saved(page)
    assert shown(page, "head")[1] == 1
    page.click(".arc[data-word='0'] .tip")
    words.nth(1).click()
    see(page, "#question", "Both cannot hold")
    page.click("#agree")
    saved(page)
    assert shown(page, "head")[0] == 2 and shown(page, "given")[1] == ["tag"]
    page.click("#label-picker li:has-text('det')")
    see(page, "#objections", "NOUN cannot be det")

    words.nth(2).click()
    page.click("#split-word")
    page.fill("#answer", "ra n")
    page.click("#agree")
    see(page, "#text", "ra n")
    for button, count_of_words in ("merge", 3), ("split-sentence", 2), ("join", 3), ("undo", 2):
        page.click(f"#{button}")
        saved(page)
        assert words.count() == count_of_words
    assert shown(page, "head")[0] == 2 and words.nth(1).inner_text() == MARKUP
    assert not page.locator("main img").count()

    page.click("nav >> text=Add and export")
    file = {"name": "more.txt", "mimeType": "text/plain", "buffer": b"Owls hoot. Frogs croak."}
    page.set_input_files("#files", file)
    page.click("#upload button.primary")
    see(page, "#added", "Added 2 sentences")


def test_two_tabs_and_a_server_that_stops(serve, visit, folder):
    server = serve(folder)
    first, second = (at_sentence(visit(server.address), 4) for _ in range(2))
    press(second, "n", "from the second")
    press(first, "n", "from the first", "Enter")
    press(second, "Enter")
    see(second, "#unsaved", "another tab")
    see(second, "#unsaved", "from the second")
    assert second.input_value("#note") == "from the first"
    press(second, "!")
    see(first, "#message", "changed in another tab")

    first.route("**/api/sentences/*", lambda route: route.abort())
    press(first, "r")
    see(first, "#saved", "Not saved")
    assert not first.locator(".arc.given").count()
    first.unroute("**/api/sentences/*")
    first.click("#unsaved-retry")
    see(first, "#saved", "All saved")
    assert first.locator(".arc.given").count() == 1


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_is_legible_in_a_narrow_window(serve, visit, folder, scheme):
    page = visit(serve(folder).address)
    page.emulate_media(color_scheme=scheme)
    press(at_sentence(page, 1), "End", "l", "aux", "Enter")
    frame, last = page.locator("#stage").bounding_box(), page.locator(".column").last.bounding_box()
    assert frame["x"] < last["x"] < last["x"] + last["width"] <= frame["x"] + frame["width"]
    assert page.evaluate("() => getComputedStyle(document.activeElement).outlineStyle") == "solid"
    press(page, "z")
    assert page.locator(".column").first.bounding_box()["x"] >= frame["x"]

    press(at_sentence(page, 2), "z", "ArrowLeft")
    places = [word.bounding_box()["x"] for word in page.locator(".column").all()]
    assert places == sorted(places, reverse=True) and page.input_value("#form") == "الوَلَدُ"
    tip = page.locator(".arc[data-word='1'] .tip").bounding_box()
    assert places[1] < tip["x"] < places[0]

    for view, part in [
        ("check", "#tree"),
        ("sentences", ".row"),
        ("files", "#export"),
        ("slips", "#no-slips"),
    ]:
        page.click(f"nav [href='#{view}']")
        page.wait_for_selector(part)
        assert page.evaluate(FAINTEST) >= 4.5 and not page.evaluate(OVERFLOW), view
    press(page, "?")
    see(page, "#keys", "Accept the tree")
    assert page.evaluate(FAINTEST) >= 4.5


def test_a_late_answer_never_leads_back_to_where_the_user_was(serve, visit, folder):
    page = at_sentence(visit(serve(folder).address), 3)
    page.evaluate("""async () => {
      const opening = openSentence(4);
      await saving.queue;
      await Promise.all([opening, followSentence({ ...state, sentence_revision: Infinity }, 3)]);
    }""")
    assert page.get_attribute("#sentence", "data-key") == "4"
    page.evaluate(
        "() => (checking.sentence = null, Promise.all([1, 1].map((k) => openSentence(k))))"
    )
    assert page.get_attribute("#sentence", "data-key") == "1"
    page.evaluate("() => { location.hash = 'sentences'; showSentence(checking.sentence); }")
    see(page, "#found", "sentences")


def test_a_kill_among_edits_loses_none_that_was_answered(serve, tmp_path, toy):
    for seconds in 0.2, 0.5, 0.9:
        server = serve(tmp_path / "project", toy)
        view, answered = server.ask("sentences/1").json()["sentence"], 0
        threading.Timer(seconds, server.process.kill).start()
        with pytest.raises(requests.RequestException):
            for number in count(1):
                edit = {"action": "note", "value": str(number), "revision": view["revision"]}
                view, answered = server.ask("sentences/1", **edit).json()["sentence"], number
        server.stop(signal.SIGKILL)
        with Project(tmp_path / "project") as project:
            note = project.teaching().drafts[1].note
        assert not answered or int(note) in (answered, answered + 1)


def test_a_disk_that_takes_no_more_and_a_port_that_is_taken(serve, folder, induce):
    size = (folder / "project.sqlite").stat().st_size
    server = serve(folder)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, size))
    answer = server.ask("sentences/1", action="note", value="é" * 9000, revision=1)
    assert answer.status_code == 507 and "space" in answer.json()["error"]
    assert server.ask("sentences/1").json()["sentence"]["note"] == ""
    port = urlsplit(server.address).port
    assert f"Port {port} cannot be used" in induce("edit", folder, "--port", port, status=2).err


def test_from_a_claim_of_the_sketch_to_its_examples(serve, visit, folder):
    page = visit(serve(folder).address + "#sketch")
    claim = page.locator("article", has_text="The object mostly comes after the verb.")
    claim.locator("summary").click()
    assert not page.locator("#sketch-body img").count()
    assert page.evaluate(FAINTEST) >= 4.5 and not page.evaluate(OVERFLOW)
    count = claim.locator("tbody td").nth(1).inner_text().split()[0]
    claim.locator("button").first.click()
    see(page, "#found", f"{count} matches")
    page.fill("#by", "H.form")
    group = page.locator("#groups button", has_text="saw")
    group.click()
    page.wait_for_selector("#groups [aria-pressed=true]:focus")
    with page.expect_download() as download:
        page.click("#matches button")
    examples = Path(download.value.path()).read_text("utf-8")
    assert (
        examples.count("\\ex\n")
        == examples.count("\\textbf{saw")
        == int(group.inner_text().split()[1])
    )
    page.fill("#query", "H -[obj")
    see(page, "#query-fault", "character 8")
