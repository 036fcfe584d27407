"""What the lessons on the first tree take from a visit: the rows, the class and the feature."""

import numpy as np

from explorer.data.dataset import Dataset
from explorer.fitted.ensemble import affordable_rows
from explorer.views import settings
from explorer.views.view import View
from explorer.views.visit import Visit


def sampled(visit: Visit) -> Dataset:
    """The visit's data, cut down to as many rows as keep each step quick."""
    rows = affordable_rows(visit.data, len(visit.data.classes) // 10 + 1)
    return settings.sample(visit, rows, "To keep each step quick, this lesson")


def chosen_score(visit: Visit) -> int:
    """The place of the link's class among a round's trees. Two classes share one tree."""
    data = visit.data
    present = [] if data.is_regression else np.unique(data.target[data.train]).astype(int).tolist()
    if len(present) <= 2:
        return 0
    titles = {str(label): str(data.classes[label]) for label in present}
    tip = "Each round grows one tree for each class."
    label = visit.sidebar.select("Class", "class", titles, next(iter(titles)), help=tip)
    return present.index(int(label))


def chosen_feature(visit: Visit, names: list[str]) -> str:
    """The first of these, unless the link gives another's column."""
    titles = {str(visit.data.X.columns.get_loc(name)): name for name in names}
    return titles[visit.sidebar.select("Feature", "x", titles, next(iter(titles)))]


def none_varies(obstacle: str) -> View:
    """The view for data whose suitable features vary only in rows held out or not sampled."""
    return View([f"{obstacle} None varies in these training rows, so try another seed."])
