"""What this page's lessons need of the data, and the settings that a presenter keeps."""

from explorer.data.dataset import Dataset

KEY_SETTINGS = ("data", "noise")


def needs_numeric_feature(data: Dataset) -> str:
    return "" if data.numbers else "It needs a feature that is a number."


def needs_numbers(data: Dataset) -> str:
    return needs_numeric_feature(data) if data.is_regression else "It needs a number to predict."
