"""Verdicts on trees that are given, so that no English grammar and no download is needed."""

import pytest
from given_trees import tree

from entail.lexical.evidence import CorpusEvidence
from entail.logic.judge import Comparer
from entail.logic.knowledge import WordKnowledge
from entail.semantics.reader import ParsedClause, TextReader
from entail.text.language import english

ABOVE = {("soprano", "person"), ("aria", "music"), ("sing", "perform")}
OPPOSED = {("rise", "fall"), ("fall", "rise"), ("tall", "short"), ("short", "tall")}


class Thesaurus:
    def senses(self, lemma, tag):
        return {} if lemma.startswith("z") or "_" in lemma else {lemma: 1}

    def relations(self, first, second):
        pair = first[0], second[0]
        return {
            "synonym": pair == ("ersatz", "fake"),
            "hypernym": pair in ABOVE,
            "hyponym": pair[::-1] in ABOVE,
            "antonym": pair in OPPOSED,
        }

    def are_apart(self, *nouns):
        return False

    def kind(self, noun, is_name):
        return "place" if noun in ("peru", "chad") else ""


@pytest.fixture(scope="session")
def verdict(space, toy_grammar):
    """Judge two texts of given trees. ` | ` stands between sentences."""
    knowledge = WordKnowledge(CorpusEvidence(space), Thesaurus())

    def readings(text):
        sentences = [tree(part) for part in text.split(" | ")]
        return list(map(ParsedClause, sentences, toy_grammar.parse(sentences, keep_heads=True)))

    def judged(first, second, language=None):
        comparer = Comparer(TextReader(space, language or english(), None, False), knowledge)
        compared = comparer.compare([(readings(first), readings(second))])
        return comparer.verdict(first, second, *compared)

    return judged
