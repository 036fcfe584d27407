import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import CartClassifier, export_text, formats
from explorer.charts.ticks import round_times
from explorer.trees.questions import Wording, question_at
from explorer.trees.tree import ROOT


@pytest.mark.parametrize(
    ("values", "exported", "shown"),
    [
        (pd.to_timedelta(["8:40:00", "9:01:00"]), "8:50:30", "8:50"),
        (pd.to_timedelta(["0:21:35", "0:22:26"]), "0:22:00.5", "0:22:00"),
        (pd.to_datetime(["2023-02", "2023-03"]), "2023-02", "2023-02"),
        (pd.to_datetime(["2023-02-01", "2023-02-03"]), "2023-02-02", "2023-02-02"),
    ],
    ids=["time of day", "duration", "month", "day"],
)
def test_a_threshold_reads_as_its_column_does(values, exported, shown):
    X = pd.DataFrame({"t": values})
    model = CartClassifier().fit(X, ["early", "late"])
    wording = Wording(model.schema_, model.schema_.encode(X))
    assert export_text(model).splitlines()[0] == f"if t <= {exported}:"
    assert wording.question(question_at(model.tree_, ROOT)) == f"t ≤ {shown}"


def test_every_day_of_a_month_follows_the_rule_for_that_month():
    months = pd.DataFrame({"t": pd.to_datetime(["2023-02", "2023-03", None])})
    model = CartClassifier().fit(months, ["early", "late", "late"])
    days = pd.DataFrame({"t": pd.to_datetime(["2023-02-28", "2023-03-01", None])})
    assert model.predict(days).tolist() == ["early", "late", "late"]


def test_times_are_refused_where_training_had_numbers():
    model = CartClassifier().fit(pd.DataFrame({"t": [1, 2]}), [0, 1])
    with pytest.raises(ValueError, match="must not hold times"):
        model.predict(pd.DataFrame({"t": pd.to_timedelta(["1:00:00"])}))


@given(st.sampled_from(["clock", "date"]), st.integers(-(10**9), 10**9))
def test_a_printed_time_is_read_back(kind, quarters):
    assert formats.read_time(kind, formats.time(kind, quarters / 4)) == quarters / 4


def test_a_printed_month_is_read_back_as_its_start():
    assert formats.read_time("month", "2023-02") == np.datetime64("2023-02", "s").astype(float)


def test_ticks_on_a_clock_are_round_times():
    ticks = round_times("clock", 5.9 * 3600, 18.1 * 3600)
    assert ticks == [(hour * 3600, f"{hour}:00") for hour in (6, 9, 12, 15, 18)]
