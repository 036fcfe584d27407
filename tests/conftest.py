from pathlib import Path

import pandas as pd
import pytest
from hypothesis import settings

from explorer.data.dataset import Table, split_table

CASES = Path(__file__).with_name("cases")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture
def case():
    """Reads one of the awkward tables in tests/cases as features and target."""

    def read(name):
        frame = pd.read_csv(CASES / f"{name}.csv", keep_default_na=False, na_values=[""])
        return frame.drop(columns="y"), frame["y"]

    return read


@pytest.fixture
def case_data(case):
    """One of those tables as a data set that trains on all its rows."""
    return lambda name: split_table(Table(*case(name)), key=name, hold_out=False)
