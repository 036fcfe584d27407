"""Which model wins, and whether its lead is more than the luck of the rows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.metrics import auc, confusion_matrix, roc_curve

from explorer.data.dataset import Dataset
from explorer.fitted.encoding import Encoded, encode
from explorer.fitted.ensemble import predictions
from explorer.fitted.validation import Scheme, held_rows
from explorer.formats import call
from explorer.topics.compare.old_studies_entrants import Entrant, Entry, fit_entry, full_tree
from explorer.trees.arrays import Floats, Integers
from explorer.trees.progress import in_turn

LEVEL = 0.05
"""How often chance alone may put any one of several equally good models ahead of another."""
SPARE_ROWS = 10
HEAVY_CELLS = 40_000


def obstacle(data: Dataset) -> str:
    enough = len(data.y) >= len(data.classes) + SPARE_ROWS
    return "" if enough else "There are too few rows to compare models on."


def trees_a_round(data: Dataset) -> int:
    return len(data.classes) if len(data.classes) > 2 else 1


def is_heavy(encoded: Encoded) -> bool:
    """Whether fitting every model many times over would take more than a few seconds."""
    return encoded.X.size * trees_a_round(encoded.data) > HEAVY_CELLS


def mislabelled(data: Dataset, share: float) -> Dataset:
    """This share of the training rows gets another class, or another training row's number.

    A larger share spoils the same rows and more. The test rows keep their true labels.
    """
    if not share:
        return data
    rng = np.random.default_rng(0)
    rows, y = rng.permutation(data.train), data.y.copy()
    if data.is_regression:
        wrong = y.iloc[np.roll(rows, 1)].to_numpy()
    else:
        places = data.target[rows].astype(int) + rng.integers(1, len(data.classes), len(rows))
        wrong = pd.Index(data.classes)[places % len(data.classes)].to_numpy()
    spoilt = round(share * len(rows))
    y.iloc[rows[:spoilt]] = wrong[:spoilt]
    code = call("mislabelled", data.code, repr(share))
    return replace(data, y=y, labels=data.classes, key=(data.key, "mislabelled", share), code=code)


def folds_of(encoded: Encoded, folds: int) -> list[Encoded]:
    """The training rows, each fold in turn playing the test rows. The real ones take no part."""
    data, features = encoded.data, tuple(encoded.schema.names)
    return [
        encode(replace(data, train=np.setdiff1d(data.train, held), test=held), features)
        for held in held_rows(data, Scheme(folds=folds))
    ]


def cross_validate(folds: Sequence[Encoded], entrant: Entrant) -> Floats:
    """Each fold's error. The pruned tree chooses its α afresh inside each."""
    return np.array(in_turn(lambda fold: fit_entry(fold, entrant).error, folds))


def folds_differ(data: Dataset, first: Floats, second: Floats, models: int) -> bool:
    """Whether two of this many models differ in their folds' errors by more than the noise.

    This is the paired t-test, widened because folds share training rows (Nadeau and Bengio 2003).
    It is held to Tukey's bar for every pair at once, so the two may be picked by these very errors.
    """
    gaps, folds = first - second, len(first)
    # Mistakes come in whole rows, so small folds can show the very same gap by chance.
    rounding = 0 if data.is_regression else (folds / len(data.train)) ** 2 / 6
    variance = (gaps.var(ddof=1) + rounding) * (1 / folds + 1 / (folds - 1))
    return bool(abs(gaps.mean()) > _critical_t(models, folds) * variance**0.5)


@cache
def _critical_t(models: int, folds: int) -> float:
    """The |t| that the widest gap among this many equal models passes with probability `LEVEL`."""
    return stats.studentized_range.ppf(1 - LEVEL, models, folds - 1) / 2**0.5


class Standing(NamedTuple):
    entry: Entry
    folds: Floats | None  # each fold's error, once it is known
    behind: bool  # the leader, by more than the noise


def standings(entries: Sequence[Entry], folds: dict[str, Floats]) -> list[Standing]:
    """The models by cross-validated error, and then those without one in the order given."""
    ranked = sorted(
        entries, key=lambda e: round(folds[e.key].mean(), 12) if e.key in folds else np.inf
    )
    return [
        Standing(
            entry,
            folds.get(entry.key),
            entry.key in folds
            and folds_differ(entry.data, folds[entry.key], folds[ranked[0].key], len(entries)),
        )
        for entry in ranked
    ]


class Roc(NamedTuple):
    label: int  # the class that counts as positive, against all the rest
    false_positives: Floats
    true_positives: Floats
    area: float


def roc_curves(entry: Entry) -> list[Roc]:
    """On the test rows: the second of two classes, or each of many that the rows can judge."""
    data = entry.data
    truth, curves = data.target[data.test], []
    for label in range(len(data.classes) == 2, len(data.classes)):
        if 0 < (truth == label).sum() < len(truth):
            across, up, _ = roc_curve(truth == label, entry.tested[:, label].round(12))
            curves.append(Roc(label, across, up, float(auc(across, up))))
    return curves


def confusion(entry: Entry) -> Integers:
    """Test rows by [true class, predicted class]."""
    data = entry.data
    said = predictions(data, entry.tested)
    return confusion_matrix(data.target[data.test], said, labels=np.arange(len(data.classes)))


def pruning_trail(encoded: Encoded) -> tuple[Integers, Floats]:
    """The leaves and test error of one tree at each step of pruning. Nothing is chosen by it."""
    penalty, test = full_tree(encoded), encoded.data.test
    mean = penalty.path.totals(penalty.fit.node_losses(test)).clip(0) / len(test)
    return penalty.path.leaves, np.sqrt(mean) if encoded.data.is_regression else mean
