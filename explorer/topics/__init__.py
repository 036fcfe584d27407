"""One folder a page, with a file for each lesson. None imports another."""

from importlib import import_module

from explorer.views.topic import Topic

_IN_ORDER = "data impurity grow partitions pruning regression forest boosting histogram compare"
TOPICS: dict[str, Topic] = {
    name: import_module(f"{__name__}.{name}").TOPIC for name in _IN_ORDER.split()
}
