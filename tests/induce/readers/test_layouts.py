"""Files as other programs write them: each is read rightly, or refused with the flag to use."""

from pathlib import Path

import pytest

from induce import InputError, read_corpus
from induce.readers import read as reading

CASES = Path(__file__).parents[2] / "fixtures" / "corpora"
TWO = "owls/NOUN hunt/VERB || mice/NOUN hide/VERB"


def shown(sentences):
    return " || ".join(
        " ".join(map("/".join, zip(s.words, s.tags, strict=True))) for s in sentences
    )


@pytest.fixture
def read(tmp_path, caplog):
    caplog.set_level("INFO", "induce")

    def read(source, **options):
        """`source` is a fixture's name, or a file's content."""
        path = tmp_path / "corpus" if "\n" in source else CASES / source
        if "\n" in source:
            path.write_bytes(source.encode())
        return list(read_corpus(path, **options))

    return read


INFERRED = {
    "bom-in-form.conllu": " || ".join(["Owls/NOUN hunt/VERB mice/NOUN"] * 2),
    "brackets.mrg": "Owls/NNS hunt/VBP mice/NNS ./. || Mice/NNS hide/VBP ./.",
    "chasen.txt": "猫/名詞-一般 が/助詞-格助詞 寝る/動詞-自立 || 犬/名詞-一般",
    "comma-token.csv": "She/PRP sings/VBZ ,/, owls/NNS hunt/VBP ./. || Cats/NNS sleep/VBP",
    "conll2009.txt": "Owls/NNS hunt/VBP",
    "docstart.txt": " || ".join(["Owls/NNS hunt/VBP mice/NNS ./. || Ada/NNP sings/VBZ ./."] * 3),
    "factored.txt": "Owls/NOUN hunt/VERB mice/NOUN",
    "mixed-case-tags.txt": "Uilen/N jagen/V op/PREP de/ART kleine/ADJ muizen/N ./PUNC",
    "nbsp.txt": "10\xa0000/NUM owls/NOUN hunt/VERB",
    "one-word-comment.txt": TWO,
    "ptb-chunks.pos": "The/DT owls/NNS hunt/VBP mice/NNS at/IN night/NN ./.",
    "treetagger-sgml.txt": "The/DT owls/NNS hunt/VBP ./SENT || Mice/NNS hide/VBP fast/RB ./SENT",
    "word-per-line.txt": "Owls/NOUN hunt/VERB mice/NOUN ./PUNCT || Mice/NOUN hide/VERB ./PUNCT",
    # Line ends and spaces
    "owls\tNOUN\r\r\nhunt\tVERB\r\r\n\r\r\nmice\tNOUN\r\r\nhide\tVERB\r\r\n\x1a": TWO,
    "owls\t\tNOUN\nhunt\tVERB\n\nmice\t\tNOUN\nhide\t\tVERB\n": TWO,
    "owls/NOUN\xa0hunt/VERB\nmice/NOUN\xa0hide/VERB\n": TWO,
    "10\xa0000 NUM\nÃ\x85sa PROPN\nhunt VERB\n": "10\xa0000/NUM Ã\x85sa/PROPN hunt/VERB",
    # Words that look like separators, comments, headers and markup
    "a;NOUN\n;;PUNCT\nb;VERB\n": "a/NOUN ;/PUNCT b/VERB",
    'a,NOUN\n",PUNCT\nb,X\nc,VERB\n",PUNCT\n': 'a/NOUN "/PUNCT b/X c/VERB "/PUNCT',
    "#a NOUN\nb VERB\n\n# SYM\nc VERB\n": "#a/NOUN b/VERB || #/SYM c/VERB",
    "word\tNOUN\ntag\tVERB\n\nword\tPOS\nb\tVERB\n": "word/NOUN tag/VERB || word/POS b/VERB",
    "EOS\tPROPN\n<b>\tX\n<\tSYM\n": "EOS/PROPN <b>/X </SYM",
    # Sentence numbers that restart
    "doc,sentence,word,tag\na,1,owls,NOUN\na,1,hunt,VERB\nb,1,mice,NOUN\nb,1,hide,VERB\n": TWO,
    "sentence,word,tag\n1,owls,NOUN\n1,hunt,VERB\n\n1,mice,NOUN\n1,hide,VERB\n": TWO,
    "0\towls\tNOUN\n1\thunt\tVERB\n\n0\tmice\tNOUN\n1\thide\tVERB\n": TWO,
    # Headers and extra columns
    "Wort\tWortart\nEulen\tN\njagen\tV\n": "Eulen/N jagen/V",
    'word,tag,note\nowls,NOUN,"a\n\nb, c"\nhunt,VERB,\n,,\nmice,NOUN,"x"\nhide,VERB,\n': TWO,
    'word,tag,stem\nowls,NOUN,"owl\nhunt,VERB,x\n\nmice,NOUN,mouse"\nhide,VERB,x\n': TWO,
    'word,tag,note\n5",NOUN,"a\nb" \nhunt,VERB,\n': '5"/NOUN hunt/VERB',
    'word\ttag\tnote\nowls\tNOUN\t"\nhunt\tVERB\n\nmice\tNOUN\t"\nhide\tVERB\n': TWO,
    "word tag ner\nUilen Noun O\njagen Werkw O\n": "Uilen/NOUN jagen/WERKW",
    # Markup
    "a\tNN\n,\t,\nb\tNN\n.\tSENT\nc\tNN\n.\tSENT\n": "a/NN ,/, b/NN ./SENT || c/NN ./SENT",
    "<s> owls/NOUN hunt/VERB </s>\n<s> mice/NOUN hide/VERB </s>\n": TWO,
    "a\tNN\ta\n...\tSENT\t...\nb\tNN\tb\n.\tSENT\t.\n": "a/NN .../SENT || b/NN ./SENT",
    '<s n="1">\nThe\tthe\tDT\n<g/>\nR&amp;D\tr&amp;d\tNN\n</s>\n': "The/DT R&D/NN",
    "( (S\n  (NP (-NONE- *) (NOUN owls))\n  (VERB hunt)))\n(S (NOUN mice) (VERB hide))\n": TWO,
    "猫\t名詞,一般,*,*,*,*,猫\nが\t助詞,格助詞,*,*,*,*,が\nEOS\n": "猫/名詞 が/助詞",
}


@pytest.mark.parametrize("source", INFERRED, ids=lambda source: ascii(source[:24]))
def test_what_is_inferred(read, source):
    assert shown(read(source)) == shown(read(source, untagged=True)) == INFERRED[source]


@pytest.mark.parametrize(
    ("source", "sentences"),
    [
        ("prose-as-header.txt", [5, 7, 4, 2]),
        ("owls hunt\nmice hide\n# 1\n", [2, 2, 2]),
        ("10\xa0000\xa0owls\xa0hunt\n<s> mice hide </s>\n", [3, 2]),
    ],
)
def test_plain_text(read, source, sentences):
    assert list(map(len, read(source, untagged=True))) == sentences


@pytest.mark.parametrize(
    ("source", "cause", "options", "expected"),
    [
        (
            "seven-columns.conll",
            "not CoNLL-U's.*--columns",
            {"columns": "id,form,lemma,upos,ner,head,deprel"},
            "Owls/NNS hunt/VBP mice/NNS",
        ),
        (
            "zero-based-heads.tsv",
            "no root.*--columns",
            {"columns": ["word", "tag", "_"]},
            "Owls/NOUN hunt/VERB mice/NOUN || Mice/NOUN hide/VERB",
        ),
        (
            "a\tNOUN\n\nb\tVERB\n\n.\t.\n\nc\tVERB\n",
            "one word long.*--input-format columns",
            {"input_format": "columns"},
            "a/NOUN || b/VERB || ./. || c/VERB",
        ),
        (
            ",word,tag\n0,a,NOUN\n1,.,PUNCT\n2,b,VERB\n3,.,PUNCT\n",
            "one sentence.*--input-format vertical",
            {"input_format": "vertical"},
            "a/NOUN ./PUNCT || b/VERB ./PUNCT",
        ),
        (
            "bc/a 0 0 Owls NNS *\nbc/a 0 1 hunt VBP *\n",
            "column 2 or in column 5.*_,_,_,word,tag",
            {"columns": "_,_,_,word,tag"},
            "Owls/NNS hunt/VBP",
        ),
        (
            "The|DT|NP/N big|JJ|N/N owls|NNS|N\n",
            "3 parts.*--columns",
            {"columns": "word,tag,_"},
            "The/DT big/JJ owls/NNS",
        ),
        (
            "1/NUM 2/NUM 3/NUM 4/NUM\n",
            "row numbers.*--input-format tagged",
            {"input_format": "tagged"},
            "1/NUM 2/NUM 3/NUM 4/NUM",
        ),
        (
            "(S (NNS Owls owl) (VBP hunt hunt))\n",
            "no tag of its own.*--columns tag,word,lemma",
            {"columns": "tag,word,lemma"},
            "Owls/NNS hunt/VBP",
        ),
    ],
    ids=range(8),
)
def test_a_refusal_names_the_flag_that_reads_the_file(read, source, cause, options, expected):
    with pytest.raises(InputError, match=rf"line \d+: .*{cause}"):
        read(source)
    assert shown(read(source, **options)) == expected


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("chat.cha", "CHAT"),
        ('<?xml version="1.0"?>\n<text>\n<w pos="NN">owl</w>\n</text>\n', "XML"),
        ('{"tokens": ["owls"]}\n', "JSON"),
        ("^Owls/owl<n><pl>$ ^hunt/hunt<vblex>$\n", "Apertium"),
        ('"<Owls>"\n\t"owl" N Pl\n', "Constraint Grammar"),
    ],
)
def test_a_format_that_is_not_read_is_named_beside_those_that_are(read, source, name):
    with pytest.raises(InputError, match=f"{name}.*conllu, conll2003"):
        read(source, untagged=True)


def test_named_formats_and_columns(read):
    [sentence] = read("conll2009.txt", columns="id,word,lemma,_,tag,_,_,_,head,_,deprel")
    assert [sentence] == read("conll2009.txt", input_format="CoNLL-2009")
    assert (sentence.heads, sentence.relations) == ((2, 0), ("SBJ", "ROOT"))
    assert read("chasen.txt", columns="word,_,lemma,tag") == read("chasen.txt")
    assert shown(read("Eulen Eule NN I-NC O\n", input_format="conll2003")) == "Eulen/NN"


def test_a_shifted_row_of_conll_2009_is_a_fault(read):
    with pytest.raises(InputError, match="line 1: the row has 16 columns, not 15"):
        read((CASES / "conll2009.txt").read_text().replace("Owls", "Ow\tls"))


def test_some_heads_and_labels_may_be_unknown(read):
    rows = [("Owls", "2", "_"), ("hunt", "_", "_"), ("mice", "_", "obj")]
    lines = (f"{n}\t{w}\t_\tX\t_\t_\t{h}\t{r}\t_\t_\n" for n, (w, h, r) in enumerate(rows, 1))
    [sentence] = read("".join(lines))
    assert sentence.heads is None and sentence.relations == ("_", "_", "obj")
    assert sentence.partial_heads == sentence.given_heads == (2, None, None)


def test_one_line_says_what_was_read_and_passed_over(read, caplog):
    read("docstart.txt")
    assert caplog.messages == [
        f"Read {CASES / 'docstart.txt'} as columns (word,tag,_,_ between spaces): 6 sentences, "
        "21 words; passed over 1 document marker."
    ]


@pytest.mark.parametrize(
    ("source", "kept"),
    [
        ("skip-eats-next.conllu", ["Owls", "Mice", "Cats"]),
        ("(A (N a)\n  (V b))\n(B (N c)\n(C (N d)\n  (V e))\n(D (N f)\n  (V g))\n", ["a", "d", "f"]),
        ("(A\n(N a)\n(V b))\n\n(B\n(N c)\n\n(C\n(N d)\n(V e))\n", ["a", "d"]),
    ],
    ids=range(3),
)
def test_a_skipped_sentence_takes_no_other_with_it(read, caplog, source, kept):
    assert [sentence.words[0] for sentence in read(source, skip_bad=True)] == kept
    assert "Skipped 1 bad sentence." in caplog.messages


def test_a_folder_names_what_it_passes_over(tmp_path, caplog):
    texts = {"ca01": "owls/NOUN hunt/VERB", "CONTENTS": "A list", "notes": "Mice hide from owls"}
    for name, text in (texts | {"cats.txt": "ca01 news"}).items():
        (tmp_path / name).write_text(text)
    assert shown(read_corpus(tmp_path)) == "owls/NOUN hunt/VERB"
    assert ": CONTENTS, cats.txt." in caplog.text and ": notes." in caplog.text


def test_a_corpus_too_large_to_keep_is_reported_once(monkeypatch, caplog):
    caplog.set_level("INFO", "induce")
    monkeypatch.setattr(reading, "_KEPT_IN_MEMORY", 0)
    corpus = reading.CorpusReader().kept(CASES / "one-word-comment.txt")
    assert not isinstance(corpus, list)
    assert shown(corpus) == shown(corpus) == TWO and len(caplog.messages) == 1


@pytest.mark.data
@pytest.mark.parametrize(
    ("folder", "sentences", "words"),
    [
        ("brown", 57_340, 1_161_192),
        ("conll2000", 10_948, 259_104),
        ("treebank/combined", 3_914, 94_084),
        ("dependency_treebank", 3_914, 94_084),
    ],
)
def test_nltks_corpora_in_their_own_layouts(folder, sentences, words):
    from induce.system.cache import nltk_folder

    if not nltk_folder(f"corpora/{folder}").is_dir():
        pytest.skip("is not in the cache")
    lengths = list(map(len, read_corpus(nltk_folder(f"corpora/{folder}"))))
    assert (len(lengths), sum(lengths)) == (sentences, words)


@pytest.mark.parametrize(
    "text",
    [
        "The dog is in the garden and the cat was in the house.\n",
        "Go to bed\nRun to me\n",
        "ta det\n",
    ],
)
def test_prose_with_a_word_that_is_spelled_like_a_tag_is_text(read, text):
    sentences = read(text, untagged=True)
    assert [sentence.words[:2] for sentence in sentences] == [
        tuple(line.split()[:2]) for line in text.splitlines()
    ]
    assert {tag for sentence in sentences for tag in sentence.tags} == {"_"}


def test_a_short_table_in_lower_case_is_still_one(read):
    assert shown(read("owls noun\nhunt verb\n", untagged=True)) == "owls/NOUN hunt/VERB"
