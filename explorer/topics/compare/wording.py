"""Phrases that several Compare lessons use, and the table of models.

Only Scores says that one model beats another, and only by more than the noise of cross-validation.
The other lessons report a single split, and call it one.
"""

from collections.abc import Sequence

from explorer.data.dataset import Dataset
from explorer.fitted.scoring import error_name, error_text
from explorer.formats import count
from explorer.markup import capital, plain, table
from explorer.topics.compare.models import Fit


def duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:.1f} s"
    return f"{1000 * seconds:.{int(seconds < 0.00995)}f} ms"


def a_test_error(data: Dataset) -> str:
    return f"{'an' if data.is_regression else 'a'} {error_name(data, 'test')}"


def single_split(data: Dataset) -> str:
    return f"a single split with {count(len(data.test), 'test row')}"


def from_to(data: Dataset, errors: Sequence[float]) -> str:
    """Such as "3.0% to 8.5%", or one figure if the least and the greatest read the same."""
    return " to ".join(dict.fromkeys(error_text(data, pick(errors)) for pick in (min, max)))


def models_table(fits: Sequence[Fit]) -> str:
    rows = [
        [
            plain(fit.title),
            error_text(fit.data, fit.error),
            duration(fit.seconds),
            f"{fit.rules:,}" + " weights" * (not fit.trees),
            plain(_settings(fit)),
        ]
        for fit in fits
    ]
    error = f"{capital(error_name(fits[0].data, 'test'))}, single split"
    return table(["", error, "Fit time", "Rules", "Settings"], rows)


def _settings(fit: Fit) -> str:
    settings = ", ".join(f"{name}={value!r}" for name, value in fit.spec.settings)
    return f"{fit.spec.estimator.__name__}({settings})"
