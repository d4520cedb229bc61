"""What a query finds, and what is said of one that cannot be read."""

from collections import Counter
from itertools import permutations

import conllu
import pytest
from handmade import tree
from hypothesis import given, settings
from hypothesis import strategies as st

from induce import InputError, Sentence, search
from induce.corpus.orthography import loose_spelling
from induce.query.scanner import quoted

ROWS = r"""
# sent_id = s1
# speaker = A
# text_en = The man bit the big dog.
1 txakur txakur NOUN n _ 3 obj _ Gloss=dog|CCG=N[abs]
2 handia handi ADJ _ Case=Abs|Number=Sing 1 amod _ Gloss=big-ABS.SG|CCG=N\N
3 hozkatu hozkatu VERB _ Number[erg]=Sing 0 root _ Gloss=bite.3SG|CCG=(S/N[erg])\N[abs]
4 gizonak gizon NOUN _ Case=Erg|Number=Sing 3 nsubj _ Gloss=man-ERG|MSeg=gizon-ak|CCG=N[erg]

# sent_id = s2
# speaker = B
1 Ƙwar̃ai ƙwar̃ai NOUN _ _ 2 nsubj:pass _ Gloss=plum-PL|CCG=N
2 ran run VERB _ _ 0 root _ CCG=(S\N)/PP[to]
3-4 tohome _ _ _ _ _ _ _ _
3 to to ADP _ _ 4 case _ _
4 home home NOUN _ _ 2 obl _ _
"""


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "two.conllu"
    lines = (line if line[:1] == "#" else line.replace(" ", "\t") for line in ROWS.split("\n"))
    path.write_text("\n".join(lines).lstrip() + "\n", "utf-8")
    return path


def forms(matches):
    return [" ".join(match.forms.values()) for match in matches]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("V -[nsubj]-> S; S [Case=Erg]; V -[obj]-> O; O << S", ["hozkatu gizonak txakur"]),
        ("pattern { V -[nsubj]-> S\n V -[obj]-> O\n S << O }", []),
        ("V -[1=nsubj]-> S", ["hozkatu gizonak", "ran Ƙwar̃ai"]),
        ("V -[1=nsubj, !2]-> S", ["hozkatu gizonak"]),
        ("V -[2=pass]-> S", ["ran Ƙwar̃ai"]),
        ('V -[re"ob."]-> X', ["hozkatu txakur", "ran home"]),
        ("V [upos=VERB]; V -[^obj|obl]-> X", ["hozkatu gizonak", "ran Ƙwar̃ai"]),
        ("X -[root]-> V", ["hozkatu", "ran"]),
        ("* -[root]-> V; V -[obj]-> *", ["hozkatu"]),
        ("pattern { V [upos=VERB] } without { V -[obj]-> O }", ["ran"]),
        ("V [upos=VERB] with { V -> N; N [upos=NOUN] }", ["hozkatu", "ran"]),
        ("pattern { V -[obj]-> O } without { V -[obj]-> X }", ["hozkatu txakur"]),
        ("pattern { V -[obj]-> O } without { V -[obj]-> X$ }", []),
        ("X [upos=NOUN, Case<>Abs]", ["gizonak"]),
        ("X [upos=NOUN, !Case]", ["txakur", "Ƙwar̃ai", "home"]),
        ("X [Case]|[upos=ADP]", ["handia", "gizonak", "to"]),
        ("X [UPOS=verb, number__erg=sing] % in any letter case", ["hozkatu"]),
        ("X [Number[erg]=*]", ["hozkatu"]),
        ("X [Number=Plur]", ["Ƙwar̃ai"]),
        ("X [gloss=SG]", ["handia", "hozkatu"]),
        ("X [gloss=pl]", ["Ƙwar̃ai"]),
        ("X [gloss=plu]", []),
        ("X [Gloss=dog|man]", ["txakur"]),
        ("X [morphemes=ak]", ["gizonak"]),
        ("X [form=“ran”|'to']", ["ran", "to"]),
        ("X [form=RAN]", []),
        ("X [form=/RA./i]", ["ran"]),
        (r'X [lemma=re"\(to\|run\)"]', ["ran", "to"]),
        ('X [lemma=re"(to|ru)"]', ["to"]),
        (r'X [category="S/N\N"]', ["hozkatu"]),
        (r'X [category="(S/N[abs])\\N"]', []),
        ('X [frame="N[abs] N[erg]", valency=bivalent]', ["hozkatu"]),
        ("X [upos=NOUN, flag=Abs|to]", ["txakur", "home"]),
        ("A []; B [upos=VERB]; A < B", ["handia hozkatu", "Ƙwar̃ai ran"]),
        ("V [upos=VERB]; V ->> X; X [upos=ADP]", ["ran to"]),
        ("A [Number]; B [Number]; A.Number = B.Number; A << B", ["handia gizonak"]),
        ("e: H -> D; e.label = obl; length(H,D) >= 2", ["ran home"]),
        ("H -> D; delta(H,D) = -2", ["hozkatu txakur"]),
        ("X [upos=VERB]; !X.Number__erg", ["ran"]),
        ('global { speaker = "B" } pattern { X [upos=VERB] }', ["ran"]),
        ("X [upos=VERB]; meta.checked = yes; meta.sent_id <> s2", ["hozkatu"]),
        ("global { is_not_projective }", []),
        ("kwarai", ["Ƙwar̃ai"]),
        ("big man", ["handia"]),
        ("bit the", ["hozkatu"]),
        ('"the man"', [""]),
        ("tag:n", ["txakur"]),
        ("tag:NOUN feature:Erg", ["gizonak"]),
        (r"category:S/N[erg]\N id:s1", ["hozkatu"]),
        ("label:nsubj word:GIZONAK", ["gizonak"]),
    ],
)
def test_what_a_query_finds(text, query, expected):
    assert forms(search(text, query)) == expected


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("pattern { X [upos=VERB]", "character 9: this { is not closed"),
        ("X [upos VERB]", "character 9: expected a comma or ]"),
        ("X -[obj] Y", "character 10: expected -> after"),
        ("X -[obj]->", "character 11: expected the name of the dependent, but it ends"),
        ("X []; X << Y", "character 12: no word is named Y"),
        ("X []\nwithout { Y [] }\nwith { Y < X }", "line 3, character 8: no word is named Y"),
        ('X [form="a]', "character 9: this quote is not closed"),
        ('X [form=re"(a"]', "character 9: this is no regular expression"),
        (r"X [category=(S\N)/N]", "character 13: a category needs quotes"),
        ('X [category="S/"]', "character 13: 'S/' is not a category"),
        ("e: X -> Y; e << X", "character 12: e is an arc"),
        ("pattern X", "character 9: expected { after pattern"),
        ("tag: NOUN", "character 5: tag: needs its value"),
        ("; ".join(f"X{n} []" for n in range(40)), "at most 30 words"),
        ("X [] " * 30_000, "at most 100,000 characters"),
    ],
    ids=range(15),
)
def test_a_bad_query_gets_its_place_and_cause(text, query, message):
    with pytest.raises(InputError) as caught:
        search(text, query)
    assert message in str(caught.value)


@given(st.text('XY[]{}<>-=!*|;:,."\\/ 1e$^#%()', max_size=14))
@settings(max_examples=400, derandomize=True, deadline=None)
def test_any_query_is_run_or_refused(query):
    sentences = [tree("a/NOUN/2/nsubj b/VERB/0/root")]
    for text, key in (f"X []; {query}", ()), (query, ()), ("X -> Y", query):
        try:
            assert len(search(sentences, text, key)) <= 12
        except InputError as error:
            assert "character" in str(error)


@given(st.text("a\\\"' ]|%é", min_size=1, max_size=5))
@settings(derandomize=True, deadline=None)
def test_any_form_can_be_quoted(form):
    sentences = [Sentence((form, "other"), ("X", "X"))]
    assert [match.words for match in search(sentences, f"X [form={quoted(form)}]")] == [{"X": 1}]


@st.composite
def small_trees(draw):
    order = draw(st.permutations(range(1, draw(st.integers(2, 6)) + 1)))
    heads = {word: draw(st.sampled_from(order[:n] or [0])) for n, word in enumerate(order)}
    tags, labels = st.sampled_from(["NOUN", "VERB"]), st.sampled_from(["obj", "obl"])
    return tree(" ".join(f"w/{draw(tags)}/{heads[word]}/{draw(labels)}" for word in sorted(order)))


@given(small_trees())
@settings(derandomize=True, deadline=None)
def test_matches_are_those_of_trying_every_combination(sentence):
    words = range(1, len(sentence) + 1)
    head, tag, label = (
        (None, *cells) for cells in (sentence.heads, sentence.tags, sentence.relations)
    )
    expected = [
        {"A": a, "B": b, "C": c}
        for a, b, c in permutations(words, 3)
        if head[b] == a and tag[a] == "VERB" and c < b
        if not any(head[d] == c and label[d] == "obj" for d in set(words) - {a, b, c})
    ]
    query = "A -> B; A [upos=VERB]; C []; C << B without { C -[obj]-> D }"
    assert [match.words for match in search([sentence], query)] == expected


def test_grouping(text):
    def sizes(query, *keys):
        return {key: len(found) for key, found in search(text, query, keys).groups.items()}

    assert sizes("V -[1=nsubj]-> S", "S#V") == {("V << S",): 1, ("S << V",): 1}
    assert sizes("X [upos=NOUN]", "X.Case") == {("_",): 3, ("Erg",): 1}
    assert sizes("e: V -[1=nsubj]-> S", "e.label", "V -[obj]-> O", "meta.speaker") == {
        ("nsubj", "yes", "A"): 1,
        ("nsubj:pass", "no", "B"): 1,
    }
    with pytest.raises(InputError, match="The key to group by, character 1: no word is named Y"):
        search(text, "X []", "Y.upos")


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("X [Case=Ergative]", "No word has the case Ergative. Did you mean Erg?"),
        ("X [Cse=Erg]", "No word has the feature cse. Did you mean Case?"),
        ("X [form=kwarai]", "No word has the form kwarai. Did you mean Ƙwar̃ai?"),
        ("X [] without { X -[nsub]-> Y }", "No word has the label nsub. Did you mean nsubj?"),
    ],
)
def test_a_value_that_the_text_lacks_is_named(text, query, hint):
    assert search(text, query).hints == [hint]


def test_too_many_combinations_are_refused():
    sentences = [Sentence(("a",) * 200, ("X",) * 200)]
    with pytest.raises(InputError, match="too many ways"):
        search(sentences, "A []; B []; C []; D []; D < C; C < D")


@pytest.mark.parametrize(
    ("word", "typed"),
    [("ƘWAR̃AI", "kwarai"), ("ɓɔ̀ŋ", "bong"), ("كَتَـبَ", "كتب"), ("łɨʼ", "li'"), ("कुल", "कुल")],
)
def test_loose_spelling(word, typed):
    assert loose_spelling(word) == typed


def test_the_command(induce, text, tmp_path):
    query = "V -[1=nsubj]-> S"
    counted = induce("search", text, query, "--count")
    assert counted.out == "2\n" and "2 in checked trees, 0 in others" in counted.err
    table = induce("search", text, query, "--count", "--by", "S.Case", "--format", "csv").out
    assert table.splitlines()[1:] == ["Erg,1,0.500,1,0", "_,1,0.500,1,0"]
    assert induce("search", text, query, "--limit", 1).out.splitlines()[:3] == [
        "(1) s1, A: checked",
        "                    V         S",
        "txakur  handia      hozkatu   gizonak",
    ]
    induce("search", text, "X [upos=NOUN]", "--out", tmp_path / "found.conllu")
    first, second = conllu.parse((tmp_path / "found.conllu").read_text("utf-8"))
    assert (len(first), len(second), second.metadata["match"]) == (4, 5, "X:4")
    assert "^" in induce("search", text, "V -[", status=2).err
    assert (
        "needs a grammar"
        in induce("search", text, query, "--format", "gb4e", "--draw", "derivation", status=2).err
    )
    before = text.read_bytes()
    induce("search", text, query, "--out", text, status=2)
    assert text.read_bytes() == before


def test_a_run_has_its_parses_and_its_taught_trees(induce, toy, tmp_path):
    (tmp_path / "new.txt").write_text("I/PRON ate/VERB =SUM(1)/NOUN\n")
    trees, run = tmp_path / "trees.conllu", tmp_path / "run"
    trees.write_text("\n\n".join(toy.read_text().split("\n\n")[:3]) + "\n\n")
    induce("--train", toy, "--test", tmp_path / "new.txt", "--trees", trees, "--out", run)
    roots = search(run, "* -[root]-> V; V [category]", "meta.checked")
    assert Counter({key: len(found) for key, found in roots.groups.items()}) == {
        ("yes",): 3,
        ("no",): 1,
    }
    assert induce("search", run, "* -[root]-> V", "--count", "--checked").out == "3\n"
    assert ",'=SUM(1)," in induce("search", run, "sum", "--format", "csv").out
    drawn = induce("search", run, "sum", "--format", "expex", "--draw", "derivation").out
    assert r"\begin{derivation}{3}" in drawn
    induce("search", run, "sum", "--out", run / "predictions.conllu", status=2)
    # A parse that its user confirms in place counts as checked.
    predictions = run / "predictions.conllu"
    predictions.write_text("# checked = yes\n" + predictions.read_text())
    assert len(search(run, "global { checked = yes }")) == 4
    assert "no parsed text" in induce("search", run / "grammar.npz", "a", status=2).err


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n\n", "\n \n\n\n"),
        lambda text: text.replace("\tVERB", "\tverb").rstrip(),
    ],
)
def test_a_file_saved_otherwise_gives_the_same(text, tmp_path, change):
    (tmp_path / "a.conllu").write_bytes(change(text.read_text("utf-8")).encode())
    found = search(tmp_path / "a.conllu", "V [upos=VERB]; V -> X; global { sent_id = s2 }")
    assert forms(found) == ["ran Ƙwar̃ai", "ran home"]


def test_a_faulty_file_is_refused_with_its_line(text, tmp_path):
    (tmp_path / "a.conllu").write_text(
        text.read_text("utf-8").replace("\t3\tobj", "\t9\tobj"), "utf-8"
    )
    with pytest.raises(InputError, match=r"a\.conllu, line"):
        search(tmp_path / "a.conllu", "H -> D")


@pytest.mark.parametrize(("mark", "checked"), [("", 0), ("# checked = yes\n", 1)])
def test_a_parse_without_a_digest_is_not_taken_for_checked(tmp_path, mark, checked):
    row = "1 ran _ VERB _ _ 0 root _ CCG=S|HeadConfidence=0.61|LabelConfidence=0.55"
    text = f"{mark}# sent_id = 1\n" + row.replace(" ", "\t") + "\n\n"
    (tmp_path / "predictions.conllu").write_text(text)
    assert len(search(tmp_path, "global { checked = yes }")) == checked
