"""To be folded into its lessons."""

from explorer.data.dataset import Dataset


def data_script(data: Dataset) -> str:
    return f"import explorer\n\ndata = {data.code}\nprint(data.X_train)\nprint(data.y_train)"
