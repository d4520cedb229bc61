import pytest

from induce import InputError
from induce.readers.tag_map import read_tag_map

TAG_MAP = {"SUBST": "NOUN", "KONJ": "CCONJ", "V": "VERB", "A": "ADV"}


@pytest.mark.parametrize(
    "text",
    [
        "SUBST NOUN\nKONJ CCONJ\nV VERB\nA ADV\n",
        "\ufeffMy tags;\r\n;\r\ntag;universal\r\nsubst;noun\r\nkonj;conj\r\nv;verb\r\na;adverb",
        '# mine\n"SUBST","NOUN"\nKONJ -> CCONJ\nV: VERB  # finite\n\nA\tADV\t\n',
        'UPOS,Remarks,My tag\nNOUN,"a, b",SUBST\nCCONJ,,KONJ\n\n# mine\nVERB,,V\nADV,rare,A\n',
    ],
)
def test_a_map_file_as_people_write_it(tmp_path, text):
    (tmp_path / "map").write_bytes(text.encode())
    assert read_tag_map(tmp_path / "map") == TAG_MAP


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("SUBST NOUN\nV VREB\n", "line 2: 'VREB' is not a universal tag"),
        ("SUBST NOUN\nV\n", "line 2: 'V' is not a pair"),
        ("SUBST NOUN\nSUBST VERB\n", "line 2: SUBST is mapped to NOUN and to VERB"),
    ],
)
def test_faulty_maps(tmp_path, text, message):
    (tmp_path / "map").write_text(text)
    with pytest.raises(InputError, match=message):
        read_tag_map(tmp_path / "map")
