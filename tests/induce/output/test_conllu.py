"""Our CoNLL-U against its specification, as the official validator and scorer read it."""

import io
from dataclasses import replace

import conllu
import pytest
from handmade import cookies
from udtools import udeval
from udtools.validator import Validator

from induce import read_corpus
from induce.output import FORMATS

GOLD = """\
# newdoc
# sent_id = a
# parallel_id = pud/a
# text = Iate cookies
1-2\tIate\t_\t_\t_\t_\t_\t_\t_\t_
1\tI\tI\tPRON\tPRP\tCase=Nom\t2\tnsubj\t2:nsubj\t_
2\tate\teat\tVERB\tVBD\t_\t0\troot\t0:root\tCCG=stale|DerivationHead=3
2.1\t_\t_\t_\t_\t_\t_\t_\t2:conj\t_
3\tcookies\tcookie\tNOUN\tNNS\t_\t1\tobj\t2:obj\t_

"""
PLAIN = "I/pron ate/verb cookies/noun\n"
PLUS = (
    "# global.columns = ID FORM UPOS PARSEME:MWE\n"
    "1\tI\tPRON\t*\n2\tate\tVERB\t1:VID\n3\tcookies\tNOUN\t1\n\n"
)


def named(name):
    return f"# sent_id = {name}\nI\tPRON\nate\tVERB\ncookies\tNOUN\n"


def written(*parses):
    return "".join(FORMATS["conllu"](parses))


@pytest.fixture
def parse(tmp_path):
    def parse(text, **more):
        (tmp_path / "in").write_text(text)
        return cookies(sentence=next(read_corpus(tmp_path / "in", untagged=True)), **more)

    return parse


@pytest.fixture
def faults(tmp_path):
    def faults(text):
        (tmp_path / "out").write_text(text)
        said = io.StringIO()
        state = Validator(lang="ud", level=2, output=said).validate_files([str(tmp_path / "out")])
        return "" if state.passed() else said.getvalue() or "failed"

    return faults


def test_no_part_of_the_gold_analysis_is_copied(parse, faults):
    text = written(parse(GOLD))
    kept = [line.split("\t")[:6] for line in GOLD.splitlines() if not line.startswith("2.1")]
    assert [line.split("\t")[:6] for line in text.splitlines()] == kept
    assert "stale" not in text and "DerivationHead" not in text and not faults(text)
    scores = udeval.evaluate(*(udeval.load_conllu(io.StringIO(t), "", {}) for t in (GOLD, text)))
    assert (scores["UAS"].f1, scores["ELAS"].f1) == (pytest.approx(2 / 3), 0)


def test_labels_and_confidences(parse):
    labelled = parse(
        PLAIN,
        relations=("nsubj", "root", "obj"),
        relation_confidence=(0.6, 0.7, 0.25),
        head_posterior=(1.0, 1.0, 0.125),
        derivation_heads=(2, 0, 1),
    )
    [words] = conllu.parse(written(labelled))
    assert [word["deprel"] for word in words] == ["nsubj", "root", "obj"]
    assert words[2]["misc"] == {
        **{"CCG": "N", "CCGConfidence": "0.50", "HeadConfidence": "0.75"},
        **{"LabelConfidence": "0.25", "HeadPosterior": "0.12", "DerivationHead": "1"},
    }
    assert "DerivationHead" not in words[0]["misc"]


def test_predicted_tags_are_written_and_marked(parse):
    bare = parse("".join(f"{n}\t{w}" + "\t_" * 8 + "\n" for n, w in enumerate("abc", 1)))
    tags = ("PRON", "VERB", "NOUN")
    tagged = replace(bare.sentence, tags=tags, guessed_tags=tags)
    [words] = conllu.parse(written(replace(bare, sentence=tagged)))
    assert [(w["upos"], w["misc"]["PredictedTag"]) for w in words] == [
        (tag, "Yes") for tag in tagged.tags
    ]


def test_every_sentence_has_a_name_of_its_own_and_its_text(parse, faults):
    texts = [named(2), PLAIN, PLAIN, named(1), named("a b"), named("a b"), named("a_b-2")]
    text = written(*map(parse, texts))
    assert [(s.metadata["sent_id"], s.metadata["text"]) for s in conllu.parse(text)] == [
        (name, "I ate cookies") for name in ("2", "1", "3", "1-2", "a_b", "a_b-2", "a_b-2-2")
    ]
    assert not faults(text)
    assert "non-unique-sent-id" in faults(text + text)


def test_the_text_follows_ranges_and_spacing(parse, faults):
    bare = GOLD.partition("cookies\n")[2].replace("\t_\n", "\tSpaceAfter=No\n", 1)
    text = written(parse(bare))
    assert "# text = Iatecookies\n" in text and not faults(text)


def test_k_best_is_valid(parse, faults):
    best = parse(GOLD)
    text = written(replace(best, alternatives=(best, best)))
    ranked = [(s.metadata["ccg_rank"], s.metadata["sent_id"]) for s in conllu.parse(text)]
    assert ranked == [("1", "a"), ("2", "a-rank2"), ("3", "a-rank3")]
    assert text.count("newdoc") == 1 and not faults(text)


def test_conllu_plus_keeps_its_columns(parse):
    text = written(parse(PLUS), parse(PLAIN), parse(PLUS))
    assert text.count("global.columns") == 1
    cells = [[word["parseme:mwe"] for word in words] for words in conllu.parse(text)]
    assert cells == [["*", "1:VID", "1"], ["_"] * 3, ["*", "1:VID", "1"]]
    assert written(parse(text)) == written(parse(PLUS))
    assert "\tPARSEME:MWE=1:VID|CCG=" in written(parse(PLAIN), parse(PLUS))
