"""Tables to fit, and encoded rows that try every corner of a fitted tree's questions."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from explorer.trees.schema import UNSEEN

SEEDS = st.integers(0, 2**32 - 1)


def awkward_table(rng, rows=300):
    """Numbers, few values, and few and many categories, all with gaps."""
    frame = pd.DataFrame(
        {
            "number": rng.normal(size=rows),
            "few": rng.integers(4, size=rows),
            "colour": rng.choice([*"abcde"], rows),
            "town": rng.integers(40, size=rows).astype(str),
        }
    )
    return frame.mask(rng.random(frame.shape) < 0.1)


def awkward_rows(rng, tree, encoded, rows):
    """Training values, thresholds and their neighbours, gaps, infinities and unseen categories."""
    columns = []
    for feature, seen in enumerate(encoded.T):
        cuts = tree.nodes["threshold"][tree.nodes["feature"] == feature]
        odd = np.repeat([np.nan, np.inf, -np.inf, UNSEEN, 0.5, 1000], 10)
        columns.append(rng.choice(np.r_[seen, cuts, np.nextafter(cuts, np.inf), odd], rows))
    return np.column_stack(columns)
