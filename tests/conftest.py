from pathlib import Path

import pandas as pd
import pytest
from hypothesis import settings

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
