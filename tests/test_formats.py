import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import formats


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0.000"),
        (-0.0, "0.000"),
        (0.34849, "0.348"),
        (0.0625, "0.063"),
        (0.00042, "0.00042"),
        (3.5e-8, "3.50e-8"),
        (-1.5, "−1.500"),
        (152.13, "152.1"),
        (5929.88, "5,930"),
    ],
)
def test_numbers_keep_their_size(value, text):
    assert formats.number(value) == text


@given(st.lists(st.floats(-1e12, 1e12), min_size=1, max_size=9), st.floats(-1e12, 1e12))
def test_every_row_follows_a_threshold_as_shown(values, threshold):
    values = np.unique([*values, np.nextafter(threshold, np.inf)])
    shown = formats.read_number(formats.threshold(threshold, values))
    assert list(values <= shown) == list(values <= threshold)


def test_a_threshold_is_no_longer_than_it_needs_to_be():
    assert formats.threshold(0.123456789, np.array([0.0, 1.0])) == "0.1235"
    assert formats.threshold(1.000035, np.array([1.00003, 1.00004])) == "1.000035"
    assert formats.threshold(12345.5, np.array([0.0, 1e6])) == "12345.5"


def test_a_share_never_rounds_to_none_or_all():
    assert [formats.percent(p) for p in (0, 1e-4, 0.9999, 1)] == [
        "0.0%",
        "0.01%",
        "99.99%",
        "100.0%",
    ]
