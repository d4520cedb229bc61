from induce.ccg.category import CONJ, N, S
from induce.ccg.lexicon import induce_lexicon


def test_categories_spread_from_the_seeds_to_their_neighbours():
    seeds = {"DET": [], "NOUN": [N], "VERB": [S], "AND": [CONJ]}
    pairs = [("DET", "NOUN"), ("NOUN", "VERB"), ("VERB", "NOUN"), ("NOUN", "AND")]
    lexicon = {tag: set(map(str, row)) for tag, row in induce_lexicon(seeds, pairs).items()}
    assert "N/N" in lexicon["DET"] and "N\\N" not in lexicon["DET"]
    assert {"S\\N", "S/N", "(S\\N)/N"} <= lexicon["VERB"]
    assert "(S/N)\\N" not in lexicon["VERB"]
    assert lexicon["AND"] == {"conj"}
