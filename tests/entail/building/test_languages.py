"""English rules are applied to English alone, and a noun gets a role only where one is shown."""

import pytest
from handmade import parse_of

from entail import Settings, build_space, judge, score
from entail.arguments.from_grammar import from_parse
from entail.arguments.roles import Conventions
from entail.scoring.composer import Composer
from entail.text.is_english import foreign_passage
from induce import Category, Derivation, InputError, Sentence

KNOWN = {"dogs", "chase", "cats", "loves", "bark", "garden", "hat", "die", "den"}.__contains__
GERMAN = "Der Hund hat die Katze in den Garten gejagt, weil sie zu laut war."


def built(tmp_path, text, **options):
    (tmp_path / "corpus.txt").write_text(text, "utf-8")
    return build_space(tmp_path / "corpus.txt", min_count=1, **options)


def phrases(space):
    return {
        " ".join([shape, *(space.lemmas[word] for word in words)])
        for shape, table in space.attested.items()
        for words in table.words
    }


@pytest.mark.parametrize(
    "text", ["Dogs chase cats.", "Alice loves Zbigniew.", "DOGS DON'T BARK", "It's in the garden."]
)
def test_a_few_words_of_english_pass(text):
    assert foreign_passage([text], KNOWN) is None


@pytest.mark.parametrize(
    "text", [GERMAN, GERMAN.upper(), "犬が猫を追いかける。", "Hunde jagen Katzen."]
)
def test_other_languages_do_not(text):
    assert foreign_passage([text], KNOWN)


def test_a_quotation_passes_but_not_a_second_half_in_another_language():
    english = ["Dogs chase cats in the garden."] * 3000
    assert foreign_passage([GERMAN] * 10 + english, KNOWN) is None
    assert foreign_passage(english + [GERMAN] * 3000, KNOWN)


@pytest.mark.parametrize("options", [[], ["--input-format", "text"]])
def test_plain_text_in_another_language_is_refused(entail, tmp_path, monkeypatch, options):
    monkeypatch.setattr("entail.building.build.is_english_word", KNOWN)
    (tmp_path / "de.txt").write_text(f"{GERMAN}\nDann schlief er ein.\nSie nicht.\n")
    refusal = entail(
        "build", tmp_path / "de.txt", "--out", tmp_path / "out", *options, status=2
    ).err
    assert "de.txt has no tags, and does not read as English: 'Der Hund hat" in refusal
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "text",
    [
        "het/DET vlees/NOUN eet/VERB de/DET hond/NOUN in/ADP de/DET tuin/NOUN\n",
        "kano/NOUN nasi/NOUN taku/VERB\nweda/NOUN taku/VERB\n",
        "taku/VERB kano/NOUN nasi/NOUN\n",
        "рыбу/NOUN ест/VERB кот/NOUN\n",
    ],
)
def test_english_patterns_read_no_other_language(tmp_path, caplog, text):
    space = built(tmp_path, text)
    assert (space.is_english, phrases(space), space.patterns) == (False, set(), {})
    assert space.counts.nnz
    assert "not English and has no trees" in caplog.text
    assert phrases(built(tmp_path, text, language="english"))


def test_nor_a_foreign_sentence_among_english_ones(tmp_path):
    english = "the/DET cat/NOUN eats/VERB a/DET fish/NOUN\n" * 9
    german = "den/DET Fisch/NOUN frisst/VERB die/DET Katze/NOUN am/ADP Ufer/NOUN im/ADP Mai/NOUN\n"
    expected = {"sv eats cat", "vo eats fish", "svo eats cat fish"}
    assert phrases(built(tmp_path, english + german)) == expected


def test_what_needs_phrases_or_english_is_refused_on_such_a_space(tmp_path):
    space = built(tmp_path, "kano/NOUN nasi/NOUN taku/VERB\nmiru/NOUN weda/NOUN hemo/VERB\n")
    assert Composer(space, Settings()).models("vo") == ("verb", "add", "multiply", "min", "max")
    with pytest.raises(InputError, match="the space has none"):
        score(space, "taku nasi", "hemo weda", Settings(model="relational"))
    with pytest.raises(InputError, match="The space is not English"):
        judge("nasi", "weda", space=space)


VERB_FINAL = "kano NOUN 3\nnasi NOUN 3\ntaku VERB 0\n\nweda NOUN 2\nhemo VERB 0\n"
TWO_NOUNS = {"sv taku kano", "vo taku nasi", "svo taku kano nasi"}


@pytest.mark.parametrize(
    ("text", "columns", "lone"),
    [
        (VERB_FINAL, "", set()),
        ("taku VERB 0\nkano NOUN 1\nnasi NOUN 1\n\nhemo VERB 0\nweda NOUN 1\n", "", set()),
        (
            "kano NOUN 2\ntaku VERB 0\nnasi NOUN 2\nlo PART 2\n\n"
            "weda NOUN 2\nhemo VERB 0\nby PART 2\n",
            "",
            {"sv hemo weda"},
        ),
        (
            "nasi NOUN 3 Case=Acc\nkano NOUN 3 Case=Nom\ntaku VERB 0 _\n\n"
            "weda NOUN 3 Case=Acc\ngori NOUN 3 Case=Loc\nhemo VERB 0 _\n",
            ",feats",
            {"vo hemo weda"},
        ),
        *(
            (
                f"kano NOUN 3 {subject}\nnasi NOUN 3 {obj}\ntaku VERB 0 root\n\n"
                f"weda NOUN 2 {obj}\nhemo VERB 0 root\n\ngori NOUN 2 {other}\nrina VERB 0 root\n",
                ",deprel",
                {"vo hemo weda"},
            )
            for subject, obj, other in [("Nsubj", "Obj", "vocative"), ("SBJ", "OBJ", "TMP")]
        ),
    ],
)
def test_a_lone_noun_of_a_tree_gets_only_the_role_that_is_shown(tmp_path, text, columns, lone):
    assert phrases(built(tmp_path, text, columns=f"word,tag,head{columns}")) == TWO_NOUNS | lone


@pytest.mark.parametrize(
    ("label", "confidence", "verb_medial", "shapes"),
    [
        ("obj", 0.9, False, ["vo"]),
        ("obj", 0.9, True, ["vo"]),
        ("nsubj", 0.9, False, ["sv"]),
        ("nsubj", 0.5, False, []),
        ("nsubj", 0.5, True, ["sv"]),
        ("obl", 0.9, True, [">obl"]),
        ("dep", 1.0, False, [">dep"]),
    ],
)
def test_and_so_does_a_lone_noun_of_a_parse(label, confidence, verb_medial, shapes):
    sentence = Sentence.from_text("weda/NOUN hemo/VERB")
    leaves = tuple(
        Derivation(Category.parse(category), "lex", word="-", tag="X") for category in ("N", "S\\N")
    )
    derivation = Derivation(Category.parse("S"), "<", leaves, 1)
    labels = {"relations": (label, "root"), "relation_confidence": (confidence, 1)}
    parse = parse_of(
        derivation, sentence=sentence, head_confidence=(1, 1), category_confidence=(1, 1), **labels
    )
    relations = from_parse(parse, sentence, conventions=Conventions(False, verb_medial))
    assert [relation.shape for relation in relations] == shapes


@pytest.mark.slow
def test_a_verb_final_grammar_takes_no_object_for_a_subject(induce, tmp_path):
    lines = [
        f"{subject}{obj}/NOUN {verb}/VERB ./PUNCT\n"
        for subject in ("kano/NOUN ", "miru/NOUN ", "")
        for obj in ("nasi", "gori", "weda")
        for verb in ("taku", "hemo")
    ]
    (tmp_path / "corpus.txt").write_text("".join(lines * 10))
    induce("--train", tmp_path / "corpus.txt", "--out", tmp_path / "run")
    space = build_space(tmp_path / "corpus.txt", grammar=tmp_path / "run", jobs=1)
    assert {space.lemmas[noun] for _, noun in space.attested["sv"].words} == {"kano", "miru"}
    with pytest.raises(InputError, match="cannot tell the subject from the object"):
        score(
            space, "nasi taku", "gori hemo", Settings(model="relational"), grammar=tmp_path / "run"
        )
