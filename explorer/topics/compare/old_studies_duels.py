"""One of our models against its peers: the same settings, the same rows, and one thread each."""

import time
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone
from threadpoolctl import threadpool_limits

from explorer.fitted.ensemble import error_on, predictions
from explorer.topics.compare.old_studies_entrants import Entry
from explorer.topics.compare.old_studies_peers import encoder_for, peers_of
from explorer.trees.arrays import Floats
from explorer.trees.progress import in_turn, part

CLOSE = 0.1
"""Two predicted numbers agree if they are within this share of the target's standard deviation."""
REPEATS, PATIENCE = 3, 0.15  # a fit is timed again until either, in seconds, is used up


class Side(NamedTuple):
    error: float  # on the test rows
    seconds: float


class Duel(NamedTuple):
    entry: Entry
    library: str
    ours: Side
    theirs: Side
    agreement: float  # the share of test rows

    @property
    def speedup(self) -> float:
        return self.theirs.seconds / self.ours.seconds


def duels(entry: Entry) -> dict[str, Duel | None]:
    """By library, with None for a peer that refuses these rows.

    A peer's time leaves out the encoding that it needs. Ours includes reading the table.
    """
    data, model = entry.data, clone(entry.model)
    X = data.columns(entry.features)
    X_train, X_test = X.take(data.train), X.take(data.test)
    classes, codes = np.unique(data.target[data.train], return_inverse=True)
    y = data.target[data.train] if data.is_regression else codes
    if "n_jobs" in model.get_params():
        model.set_params(n_jobs=1)
    with part(0, 0.2):
        ours = Side(entry.error, _fit_time(model, X_train, y))

    def against(library: str) -> Duel | None:
        encoder = encoder_for(peer := peers[library])
        try:
            seconds = _fit_time(peer, encoder.fit_transform(X_train), y)
            said = peer.predict(encoder.transform(X_test)).astype(float)
        except ValueError:  # for one, values that its 32-bit floats cannot hold or tell apart
            return None
        outcomes = said[:, np.newaxis]
        if data.classes:
            outcomes = np.eye(len(data.classes))[classes[said.astype(int)].astype(int)]
        theirs = Side(error_on(data, data.test, outcomes), seconds)
        return Duel(entry, library, ours, theirs, _agreement(entry, outcomes))

    peers = peers_of(model)  # loads the libraries, which the limit must come after
    with part(0.2, 1), threadpool_limits(1, "openmp"):
        return dict(zip(peers, in_turn(against, list(peers)), strict=True))


def _fit_time(model: Any, X: Any, y: Any) -> float:
    times: list[float] = []
    while len(times) < REPEATS and sum(times) < PATIENCE:
        start = time.perf_counter()
        model.fit(X, y)
        times.append(time.perf_counter() - start)
    return min(times)


def _agreement(entry: Entry, theirs: Floats) -> float:
    data = entry.data
    apart = abs(predictions(data, entry.tested) - predictions(data, theirs))
    return float(
        np.mean(apart <= (CLOSE * data.target[data.train].std() if not data.classes else 0))
    )
