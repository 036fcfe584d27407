"""How a model's error is named, written and compared."""

from explorer.data.dataset import Dataset
from explorer.formats import number, percent


def error_text(data: Dataset, error: float) -> str:
    return number(error) if data.is_regression else percent(error)


def error_name(data: Dataset, kind: str = "") -> str:
    """Such as "RMS test error", where RMS is root mean squared."""
    return " ".join(filter(None, ["RMS" if data.is_regression else "", kind, "error"]))


def loss_name(data: Dataset, kind: str = "") -> str:
    """Of what gradient boosting lowers."""
    return error_name(data, kind) if data.is_regression else f"{kind} log-loss".strip()


def verdict_between(data: Dataset, name: str, error: float, rival: float) -> str:
    """Which is lower, and no more: a small gap may be luck."""
    if error_text(data, error) == error_text(data, rival):
        return "a tie"
    return f"{name} is {'ahead' if error < rival else 'behind'}"
