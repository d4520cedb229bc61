import logging
from itertools import count, pairwise
from xml.sax.saxutils import escape

import pytest

from induce import InputError, read_corpus

WORDS = [("hundar", "sovi"), ("kata", "miru", "fiskar")]
GLOSSES = [("dog-PL", "sleep-PST"), ("cat", "see-PRS", "fish-PL")]
TAGS = [("n", "v"), ("n", "v", "n")]
TEXT = ["hundar sovi", "kata miru fiskar"]
ENGLISH = ["The dogs slept, and it was late.", "The cat sees the fish that is in it."]
SPANS = [(0, 1000), (2000, 3200)]


class Eaf:
    """Builds a file. A tier's values have an entry for each annotation of its parent."""

    def __init__(self):
        self.tiers, self.slots, self.units, self.ids = [], [], {}, count()

    def slot(self, time):
        value = "" if time is None else f' TIME_VALUE="{time}"'
        self.slots.append(f'<TIME_SLOT TIME_SLOT_ID="t{len(self.slots)}"{value}/>')
        return f"t{len(self.slots) - 1}"

    def add(self, name, parent, cells, kind="default-lt", who="", backwards=False):
        self.units[name], rows = [], []
        for tag, links, text, slots in cells:
            self.units[name].append((f"a{next(self.ids)}", slots))
            before = self.units[name][-2][0] if "{}" in links else ""
            rows.append(
                f'<ANNOTATION><{tag} ANNOTATION_ID="{self.units[name][-1][0]}" '
                f"{links.format(before)}><ANNOTATION_VALUE>{escape(text)}</ANNOTATION_VALUE>"
                f"</{tag}></ANNOTATION>\n"
            )
        parent = f' PARENT_REF="{parent}"' if parent else ""
        self.tiers.append(
            f'<TIER TIER_ID="{name}" LINGUISTIC_TYPE_REF="{kind}" PARTICIPANT="{who}"{parent}>\n'
            f"{''.join(rows[::-1] if backwards else rows)}</TIER>\n"
        )
        return self

    def timed(self, name, values, spans=SPANS, parent="", **more):
        pairs = [tuple(map(self.slot, span)) for span in spans]
        return self.add(name, parent, map(aligned, values, pairs), **more)

    def divided(self, name, parent, values, **more):
        """A subdivision by time, whose inner slots are not aligned."""
        cells = []
        for (_, (start, end)), group in zip(self.units[parent], values, strict=True):
            slots = [start, *(self.slot(None) for _ in group[1:]), end]
            cells += map(aligned, group, pairwise(slots))
        return self.add(name, parent, cells, **more)

    def under(self, name, parent, values, **more):
        cells = [
            (
                "REF_ANNOTATION",
                f'ANNOTATION_REF="{unit}"' + (' PREVIOUS_ANNOTATION="{}"' if index else ""),
                text,
                None,
            )
            for (unit, _), group in zip(self.units[parent], values, strict=True)
            for index, text in enumerate([group] if isinstance(group, str) else group)
        ]
        return self.add(name, parent, cells, **more)

    def __str__(self):
        return (
            '<?xml version="1.0" encoding="UTF-8"?>\n<ANNOTATION_DOCUMENT FORMAT="3.0">\n'
            f"<TIME_ORDER>{''.join(self.slots)}</TIME_ORDER>\n{''.join(self.tiers)}"
            "</ANNOTATION_DOCUMENT>\n"
        )


def aligned(text, slots):
    links = f'TIME_SLOT_REF1="{slots[0]}" TIME_SLOT_REF2="{slots[1]}"'
    return "ALIGNABLE_ANNOTATION", links, text, slots


def flat(groups):
    return [item for group in groups for item in group]


SEGMENTED = ["hund-ar", "sov-i", "kata", "mir-u", "fisk-ar"]
MORPHEMES = [word.replace("-", " -").split() for word in SEGMENTED]
MORPHEME_GLOSSES = [gloss.replace("-", " -").split() for gloss in flat(GLOSSES)]
MORPHEME_TAGS = [["n", "-sfx"], ["v", "-sfx"], ["n"], ["v", "-sfx"], ["n", "-sfx"]]
WORD_SPANS = [(0, 400), (400, 1000), (2000, 2300), (2300, 2800), (2900, 3200)]


def analysed(eaf, words, names="mb ge ps", **more):
    morphemes, glosses, tags = names.split()
    eaf.under(morphemes, words, MORPHEMES, **more).under(glosses, morphemes, flat(MORPHEME_GLOSSES))
    return eaf.under(tags, morphemes, flat(MORPHEME_TAGS))


def from_toolbox(**more):
    eaf = Eaf().timed("ref@A", ["story.001", "story.002"]).under("tx@A", "ref@A", WORDS, **more)
    return analysed(eaf, "tx@A", "mb@A ge@A ps@A", **more).under("ft@A", "ref@A", ENGLISH)


def from_flex():
    eaf = Eaf().timed("interlinear-text-title-en", ["A story"], [(0, 3200)])
    eaf.timed("A_phrase-segnum-en", ["1", "2"], parent="interlinear-text-title-en")
    eaf.under("A_phrase-gls-en", "A_phrase-segnum-en", ENGLISH)
    eaf.under("A_word-txt-id", "A_phrase-segnum-en", WORDS)
    analysed(eaf, "A_word-txt-id", "A_morph-txt-id A_morph-gls-en A_morph-msa-en")
    eaf.under("A_morph-gls-fr", "A_morph-txt-id", ["chose"] * 9)
    return eaf.under("A_morph-type", "A_morph-txt-id", ["stem"] * 9)


def with_empty_units():
    eaf = Eaf().timed("A_phrase", ["", ""]).under("A_phrase-gls-en", "A_phrase", ENGLISH)
    eaf.under("A_word", "A_phrase", [[""] * 2, [""] * 3])
    eaf.under("A_word-txt-xyz", "A_word", flat(WORDS))
    return analysed(eaf, "A_word", "A_morph-txt-xyz A_morph-gls-en A_morph-msa-en")


def sentences(text="tx", translation="ft"):
    return Eaf().timed(text, TEXT).under(translation, text, ENGLISH)


def independent():
    eaf = Eaf().timed("tx", flat(WORDS), WORD_SPANS).timed("ts", TEXT).timed("fe", ENGLISH)
    eaf.timed("ref", ["story.001", "story.002"]).timed("mb", SEGMENTED, WORD_SPANS)
    eaf.timed("gr", ["слово"] * 5, WORD_SPANS).timed("ge", flat(GLOSSES), WORD_SPANS)
    return eaf.timed("mc", ["x"] * 5, WORD_SPANS).timed("ps", flat(TAGS), WORD_SPANS)


def in_lines():
    eaf = sentences().under("mb", "tx", ["hund -ar sov -i", "kata mir -u fisk -ar"])
    eaf.under("ge", "tx", ["dog -PL sleep -PST", "cat see -PRS fish -PL"])
    return eaf.under("ps", "tx", ["n -sfx v -sfx", "n v -sfx n -sfx"])


def without_words():
    eaf = sentences().under("mb", "tx", [flat(MORPHEMES[:2]), flat(MORPHEMES[2:])])
    return eaf.under("ge", "mb", flat(MORPHEME_GLOSSES)).under("ps", "mb", flat(MORPHEME_TAGS))


def with_clauses():
    eaf = sentences().under("clause", "tx", [TEXT[:1], ["kata miru", "fiskar"]])
    return analysed(eaf.under("wd", "clause", [WORDS[0], WORDS[1][:2], WORDS[1][2:]]), "wd")


def glosses_beside_morphemes(glosses=MORPHEME_GLOSSES):
    eaf = sentences().under("words", "tx", WORDS).under("mb", "words", MORPHEMES)
    return eaf.under("gloss", "words", glosses).under("pos", "words", flat(TAGS))


LAYOUTS = {
    "imported from Toolbox": from_toolbox,
    "stored out of order": lambda: from_toolbox(backwards=True),
    "imported from FLEx": from_flex,
    "with empty units": with_empty_units,
    "CorpAfroAs": lambda: analysed(sentences().under("mot", "tx", WORDS), "mot", "mb ge rx"),
    "unaligned slots": lambda: analysed(sentences().divided("wd", "tx", WORDS), "wd"),
    "included in": lambda: analysed(sentences().timed("wd", flat(WORDS), WORD_SPANS, "tx"), "wd"),
    "names that say nothing": lambda: analysed(
        sentences("Ana", "two").under("three", "Ana", WORDS), "three", "four five six"
    ),
    "independent tiers": independent,
    "whole lines": in_lines,
    "morphemes and no words": without_words,
    "clauses": with_clauses,
    "glosses beside morphemes": glosses_beside_morphemes,
}


@pytest.fixture
def read(tmp_path):
    def read(eaf, **options):
        (tmp_path / "story.xml").write_text(str(eaf), "utf-8")
        return list(read_corpus(tmp_path / "story.xml", **options))

    return read


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_text(layout, read, caplog):
    corpus = read(LAYOUTS[layout]())
    assert [sentence.words for sentence in corpus] == WORDS
    assert [sentence.glosses for sentence in corpus] == GLOSSES
    assert [sentence.fine_tags for sentence in corpus] == TAGS
    assert flat(sentence.morphemes for sentence in corpus) == SEGMENTED
    comments = {f"# text_en = {ENGLISH[1]}", "# AlignBegin = 2000", "# AlignEnd = 3200"}
    assert comments <= set(corpus[1].source)
    assert not caplog.records


def test_one_line_names_the_tiers(read, caplog):
    caplog.set_level(logging.INFO, "induce")
    eaf = from_toolbox().timed("gestures", ["points"], [(1200, 1500)])
    assert read(eaf)[0].sent_id == "story.001"
    assert caplog.messages[0].endswith(
        "as eaf (words=tx, morphemes=mb, gloss=ge, tag=ps, translation=ft, reference=ref, "
        "not read=gestures): 2 sentences, 5 words."
    )


@pytest.mark.parametrize(
    "eaf",
    [
        sentences("Transcription", "Free Translation"),
        Eaf().timed("English", ENGLISH).timed("Hundish", TEXT),
        Eaf().timed("one", ENGLISH).timed("two", TEXT),
        sentences("A_phrase-segnum-en", "A_phrase-gls-en"),
        sentences().under("words", "tx", [WORDS[0], []]),
    ],
)
def test_a_transcription_without_words_is_split_at_spaces(eaf, read):
    corpus = read(eaf)
    assert [sentence.words for sentence in corpus] == WORDS
    assert f"# text_en = {ENGLISH[0]}" in corpus[0].source


def test_speakers_are_merged_by_time(read):
    eaf = from_toolbox().timed("ref@B", ["story.003"], [(900, 1900)], who="Bo")
    corpus = read(eaf.under("tx@B", "ref@B", ["Ja, ja!"]).timed("notes", ["a b"], [(1, 9)]))
    assert [sentence.words[0] for sentence in corpus] == ["hundar", "Ja", "kata"]
    speakers = [line[12:] for s in corpus for line in s.source if line.startswith("# speaker")]
    assert speakers == ["A", "Bo", "A"]


def test_a_speaker_who_talks_only_over_another_is_kept(read):
    eaf = Eaf().timed("Ana", TEXT).timed("Bo", ["ja ja"], [(2100, 2300)])
    assert [sentence.words for sentence in read(eaf)] == [*WORDS, ("ja", "ja")]


def test_words_without_sentences_are_grouped_by_pauses(read):
    corpus = read(Eaf().timed("words", flat(WORDS), WORD_SPANS))
    assert [sentence.words for sentence in corpus] == WORDS
    assert corpus[0].source[-1].endswith("AlignBegin=400|AlignEnd=1000")


def test_a_list_of_words_keeps_its_translations(read):
    eaf = Eaf().timed("word", ["hundar", "kata"], [(0, 5), (5, 9)])
    corpus = read(eaf.under("translation-en", "word", ["dogs", "cat"]))
    assert [sentence.words for sentence in corpus] == [("hundar",), ("kata",)]
    assert "# text_en = cat" in corpus[1].source


def test_an_analysers_readings_and_features_are_not_morphemes(read):
    eaf = sentences("orth@A", "ft-eng@A").under("word@A", "orth@A", WORDS)
    eaf.under("lemma@A", "word@A", ["hund", "sov", ["kata", "kat"], "mir", "fisk"])
    eaf.under("pos@A", "lemma@A", ["N", "V", "N", "V", "V", "N"])
    first, second = read(eaf.under("morph@A", "pos@A", ["Pl+Nom", "Prt", *["Sg"] * 4]))
    assert (first.lemmas, first.fine_tags, first.morphemes) == (("hund", "sov"), ("N", "V"), None)
    assert second.fine_tags == ("_", "V", "N")
    assert "morph=Pl+Nom" in first.source[-2]


def test_pseudo_words_are_left_out_and_their_neighbours_keep_their_glosses(read):
    eaf = sentences().under("words", "tx", [["#", "hund-ar", "0", "sov-i"], ["<p:>", "****"]])
    (sentence,) = read(eaf.under("gloss", "words", ["#", "dog-PL", "0_he", "sleep-PST", "", ""]))
    assert (sentence.glosses, sentence.morphemes) == (GLOSSES[0], ("hund-ar", "sov-i"))
    assert "# pseudo_words = 0:# 1:0/0_he" in sentence.source


def test_a_line_with_a_gloss_missing_is_named_and_not_shifted(read, caplog):
    first, second = read(sentences().under("ge", "tx", ["dog-PL sleep-PST", "see-PRS fish-PL"]))
    assert (first.glosses, second.words, second.glosses) == (GLOSSES[0], WORDS[1], None)
    assert "# ge = see-PRS fish-PL" in second.source
    assert "story.xml, line 6: 3 words, but 2 on the tier ge." in caplog.text


def test_a_word_with_too_many_glosses_loses_only_its_own(read, caplog):
    first, _ = read(glosses_beside_morphemes([["a", "b", "c"], *MORPHEME_GLOSSES[1:]]))
    assert first.glosses == ("_", "sleep-PST")
    assert "2 morphemes, but 3 on the tier gloss" in caplog.text


def test_tiers_overrules_the_choice(read):
    assert read(from_flex(), tiers="gloss=morph-gls-fr")[0].glosses == ("chose-chose",) * 2
    assert read(from_toolbox(), tiers="words=mb@A")[0].words == ("hund", "-ar", "sov", "-i")
    assert read(from_toolbox(), tiers="words=ft")[0].words[:2] == ("The", "dogs")
    swapped = read(from_toolbox(), tiers="Gloss=ps, tag=")[0]
    assert (swapped.glosses, swapped.fine_tags) == (("n-sfx", "v-sfx"), None)


@pytest.mark.parametrize(
    ("eaf", "tiers", "cause"),
    [
        (sentences(), "gloss=gl", "no tier is named 'gl'.* The tiers are: tx, ft."),
        (sentences(), "glos=tx", "--tiers cannot have 'glos=tx'"),
        (Eaf().timed("notes", TEXT), None, "found no tier of words.* --tiers words=NAME"),
        (Eaf().timed("a", TEXT, parent="a"), None, "descends from itself"),
    ],
)
def test_a_refusal_names_its_cause(eaf, tiers, cause, read):
    with pytest.raises(InputError, match=cause):
        read(eaf, tiers=tiers)
