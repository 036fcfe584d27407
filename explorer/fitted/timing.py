"""How long a model takes to fit."""

import math
import time
from typing import Any

from explorer.trees.progress import time_limit

REPEATS = 3


def fit_time(model: Any, X: Any, y: Any, enough: float, limit: float = math.inf) -> float:
    """The seconds that the fastest of three fits takes, since other work can only slow one down.

    There are fewer fits once they have taken `enough` seconds in all. One of our models that takes
    over `limit` seconds raises a `TimeoutError`. Otherwise the model is left fitted.
    """
    times: list[float] = []
    while len(times) < REPEATS and sum(times) < enough:
        start = time.perf_counter()
        with time_limit(limit):
            model.fit(X, y)
        times.append(time.perf_counter() - start)
    return min(times)
