from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from induce import Category, InputError
from induce.ccg.category import CONJ, MAX_NESTING, PP, N, S

categories = st.recursive(
    st.builds(Category.with_feature, st.sampled_from([S, N, PP, CONJ]), st.text(max_size=30)),
    lambda inner: st.builds(Category.taking, inner, st.sampled_from("/\\"), inner),
    max_leaves=12,
)


@settings(derandomize=True, deadline=None)
@given(categories, st.booleans())
def test_write_then_read(category, conjunct):
    category = replace(category, conjunct=conjunct)
    assert Category.parse(str(category)) == category


@settings(derandomize=True, deadline=None)
@given(st.text("SNsn/\\()[] x", max_size=12))
def test_any_text_is_read_or_refused(text):
    try:
        category = Category.parse(text)
    except InputError as error:
        assert "is not a category" in str(error)
    else:
        assert Category.parse(str(category)) == category


def test_slashes_group_to_the_left():
    assert Category.parse(r" s \ n / n") == S.taking("\\", N).taking("/", N)


@pytest.mark.parametrize("text", ["(" * 100_000, "S" + "/N" * (MAX_NESTING + 1)], ids=["(", "/"])
def test_deep_nesting_is_refused(text):
    with pytest.raises(InputError, match=f"more than {MAX_NESTING}"):
        Category.parse(text)


@pytest.mark.parametrize(
    ("marker", "written"),
    [
        ("To", "PP[to]"),
        ("'s", "PP[s]"),
        ("में", "PP[में]"),
        ("conj", "PP[conjmark]"),
        ("]/", "PP[mark]"),
    ],
)
def test_any_marker_makes_a_feature(marker, written):
    assert str(PP.with_feature(marker)) == written


def test_a_bare_atom_subsumes_any_feature():
    general, special = Category.parse(r"(S\N)\N[abs]"), Category.parse(r"(S\N[erg])\N[abs]")
    assert general.subsumes(special) and not special.subsumes(general)
    assert not general.subsumes(Category.parse(r"(S\N)\N[dat]"))
    assert str(special.bare) == r"(S\N)\N"
