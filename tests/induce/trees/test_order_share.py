import pytest

from induce.preferences import FITTED
from induce.trees.order_share import Parsed, Sides, estimate
from induce.trees.stored import UNIVERSAL_FILE, fitted_arc_model


def share(before, after, confidence, taught=(0, 0)):
    parsed = Parsed(Sides(before, after), Sides(confidence * before, confidence * after))
    return estimate(
        parsed, Sides(*taught), fitted_arc_model(FITTED, UNIVERSAL_FILE).calibration.word_order
    )


def test_the_users_trees_overrule_a_parser_that_is_sure():
    middle, low, high = share(0, 500, 0.8, taught=(59, 39))
    assert 0.5 < middle < 0.65 and low < 59 / 98 < high < 0.75


def test_more_text_does_not_make_a_doubtful_parser_certain():
    _, low, high = share(70_000, 30_000, 0.4)
    assert high - low > 0.3


def test_doubt_widens_the_interval_and_trees_narrow_it():
    sure, doubtful, taught = share(80, 20, 0.95), share(80, 20, 0.4), share(80, 20, 0.4, (80, 20))
    assert max(sure[2] - sure[1], taught[2] - taught[1]) < doubtful[2] - doubtful[1]


@pytest.mark.parametrize("taught", [(0, 0), (7, 2)])
def test_neither_side_is_favoured(taught):
    middle, low, high = share(12, 40, 0.6, taught)
    assert share(40, 12, 0.6, taught[::-1]) == pytest.approx((1 - middle, 1 - high, 1 - low))


def test_without_a_parsed_case_the_trees_decide():
    middle, low, high = share(0, 0, 1, (30, 10))
    assert middle == pytest.approx(0.75, abs=0.015) and 0.5 < low < 0.6 and 0.87 < high < 0.95
