from dataclasses import replace

import numpy as np
import pytest

from entail import build_space
from entail.lexical.evidence import CorpusEvidence
from entail.lexical.model import log_odds, role_by_role
from entail.phrases import Phrase
from entail.weights import posterior_means


@pytest.fixture(scope="module")
def rich(corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("rich") / "corpus.txt"
    path.write_text(corpus.read_text() + "music/NOUN such/ADJ as/ADP jazz/NOUN\n")
    return build_space(path, min_count=1)


def test_each_kind_of_space_has_weights_for_just_its_evidence(rich):
    no_arcs = rich.syntax._replace(names=[], counts=rich.syntax.counts[:, :0])
    spaces = rich, replace(rich, patterns={}), replace(rich, syntax=no_arcs)
    for space, last in zip(spaces, ("patterns", "syntax", "window"), strict=True):
        columns = CorpusEvidence(space).columns(np.array([0, -1, 3, -1]), np.array([1, 2, -1, -1]))
        assert np.isfinite(list(columns.values())).all()
        for name in ("nouns", "verbs"):
            assert {"intercept", *columns} == posterior_means("words")[
                f"{name}, up to {last}"
            ].keys()


def test_a_pattern_counts_in_its_own_direction(rich):
    jazz, music = (rich.find(word, "NOUN") for word in ("jazz", "music"))
    columns = CorpusEvidence(rich).columns(np.array([jazz, music]), np.array([music, jazz]))
    assert columns["patterns: hypernym count"].tolist() == pytest.approx([np.log(2), 0])
    assert (
        columns["window: weeds-prec of ppmi"][0]
        == columns["window: weeds-prec of ppmi, reversed"][1]
    )


def test_a_pairs_odds_do_not_depend_on_its_company(rich):
    evidence, (u, v) = CorpusEvidence(rich), np.random.default_rng(0).integers(-1, 20, (2, 40))
    alone = [log_odds(evidence, u[[pair]], v[[pair]])[0] for pair in range(5)]
    np.testing.assert_allclose(log_odds(evidence, u, v)[:5], alone, atol=1e-4)


def test_roles_multiply_and_a_kept_word_costs_nothing(rich):
    sings, performs = (rich.find(word, "VERB") for word in ("sings", "performs"))
    aria, music = (rich.find(word, "NOUN") for word in ("aria", "music"))
    seconds = [(performs, aria), (sings, music), (performs, music), (sings, aria)]
    pairs = [(Phrase("vo", (sings, aria)), Phrase("vo", words)) for words in seconds]
    verb, noun, both, neither = role_by_role(CorpusEvidence(rich), pairs)
    assert (both, neither) == pytest.approx((verb * noun, 1))
