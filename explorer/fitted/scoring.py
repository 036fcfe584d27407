"""How a model's error is measured, named and written."""

from typing import TypeVar

import numpy as np

from explorer.data.dataset import Dataset
from explorer.formats import number, percent
from explorer.trees.arrays import Floats

Loss = TypeVar("Loss", float, Floats)


def error_of(data: Dataset, misses: Floats) -> Floats:
    """The error along the last axis of predictions less targets. It is NaN for no rows."""
    if not misses.shape[-1]:
        return np.full(misses.shape[:-1], np.nan)
    return error_from_loss(data, row_losses(data, misses).mean(axis=-1))


def row_losses(data: Dataset, misses: Floats) -> Floats:
    """Each row's squared error, or for classes 1 if it is wrong and 0 if it is right."""
    return misses**2 if data.is_regression else (misses != 0).astype(float)


def error_from_loss(data: Dataset, mean_loss: Loss) -> Loss:
    """The root mean squared error, or the share of rows that are wrong, given the mean row loss."""
    return np.sqrt(mean_loss) if data.is_regression else mean_loss


def error_text(data: Dataset, error: float) -> str:
    return number(error) if data.is_regression else percent(error)


def error_name(data: Dataset, kind: str = "") -> str:
    """The error's name, such as "RMS test error", where RMS is root mean squared."""
    return " ".join(filter(None, ["RMS" if data.is_regression else "", kind, "error"]))


def loss_name(data: Dataset, kind: str = "") -> str:
    """The name of the loss that gradient boosting lowers."""
    return error_name(data, kind) if data.is_regression else f"{kind} log-loss".strip()


def verdict_between(data: Dataset, name: str, error: float, rival: float) -> str:
    """Words on which error is lower, and no more than that: a small gap may be luck."""
    if error_text(data, error) == error_text(data, rival):
        return "a tie"
    return f"{name} is {'ahead' if error < rival else 'behind'}"
