from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from induce import Category, InputError
from induce.ccg.category import CONJ, MAX_NESTING, N, S

categories = st.recursive(
    st.sampled_from([S, N, CONJ]),
    lambda inner: st.builds(Category.taking, inner, st.sampled_from("/\\"), inner),
    max_leaves=MAX_NESTING,
)


@settings(derandomize=True, deadline=None)
@given(categories, st.booleans())
def test_write_then_read(category, conjunct):
    category = replace(category, conjunct=conjunct)
    assert Category.parse(str(category)) == category


@settings(derandomize=True, deadline=None)
@given(st.text("SNsn/\\() x", max_size=12))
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
