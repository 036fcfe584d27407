"""The sidebar's settings that pages share: the data, the features, and how a tree is grown."""

from collections.abc import Collection
from textwrap import shorten

from explorer.data.catalogue import CATALOGUE
from explorer.data.dataset import Dataset
from explorer.fitted.tree import CLASSIFIERS, REGRESSOR, Algorithm, features_by_use
from explorer.views import cache, sources
from explorer.views.blocks import Control, Words
from explorer.views.sources import OF_FEATURES, OF_TREE
from explorer.views.visit import Choice, Visit

MANY_FEATURES = 6
MANY_TREES = "This lesson fits many trees, so it"


def picker(visit: Visit, own: Choice) -> bool:
    """Add the choice of data, and tell whether the data that is chosen is at hand."""
    name, titles = sources.picked(visit) or own.name, sources.titles(visit)
    visit.choice = Choice(name)
    if visit.link.text("data") and not sources.picked(visit):
        mistyped = shorten(visit.link.text("data"), 40, placeholder="…")
        visit.notices.append(f"No data set is called “{mistyped}”, so this is {titles[name]}.")
    shown = name if name in titles else None
    visit.sidebar.add(Control("select", "data", "Data", shown, sources.pick, titles))
    if about := sources.about(name):
        visit.sidebar.add(Words("caption", about))
    return name in titles


def load_data(visit: Visit, own: Choice, without: Collection[str] = ()) -> None:
    """Add the data's own settings, less any that a lesson goes `without`, and set `visit.data`."""
    choice, entry = visit.choice, CATALOGUE.get(visit.choice.name)
    if entry and entry.rows is not None and entry.noise is not None:
        # A data set that the visitor picked is the same on every page.
        own = choice if sources.picked(visit) else own
        noise = visit.sidebar.fraction("Noise", "noise", own.noise or entry.noise, OF_TREE)
        rows = own.rows or entry.rows
        if "rows" not in without:
            rows = visit.more.slider("Rows", "rows", range(50, 5001, 50), rows, OF_TREE)
        choice = choice._replace(rows=rows, noise=noise)
    tip = "Drives the generated data and the choice of test rows (`random_state`)."
    seed = visit.more.number("Seed", "seed", range(1_000_000), 0, OF_TREE, help=tip)
    visit.choice = choice._replace(seed=seed)
    visit.data = sources.dataset(visit, visit.choice)
    if "test" not in without:
        usual = bool(len(visit.data.test))
        if visit.more.toggle("Keep 20% of rows for testing", "test", usual, OF_TREE) != usual:
            visit.data = sources.dataset(visit, visit.choice._replace(hold_out=not usual))
    visit.sidebar.add(*(Words("text", note) for note in visit.data.notes))


def sample(visit: Visit, rows: int, why: str = MANY_TREES) -> Dataset:
    """The visit's data, cut down from now on to a fixed sample of at most this many rows."""
    data = visit.data
    if len(data.y) > rows:
        visit.notices.append(f"{why} uses a sample of {rows:,} rows.")
        visit.data = cache.about(data, ("sample", rows), lambda: data.at_most(rows))
    return visit.data


def algorithm(visit: Visit) -> Algorithm:
    if visit.data.is_regression:
        return REGRESSOR
    titles = {name: algorithm.title for name, algorithm in CLASSIFIERS.items()}
    usual = "id3" if visit.choice.name == "weather" else "gini"
    tip = "What a split is scored by (`criterion`), and how categories branch."
    name = visit.sidebar.select("Algorithm", "algorithm", titles, usual, OF_TREE, help=tip)
    return CLASSIFIERS[name]


def smallest_leaf(visit: Visit) -> int:
    tip = "No cut may leave fewer training rows than this in a child (`min_samples_leaf`)."
    return visit.more.slider("Smallest leaf", "leaf", range(1, 51), 1, help=tip)


def features(
    visit: Visit, among: list[str] | None = None
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The features that a model may use, and those that are plotted."""
    uses_all, plotted = uses_all_features(visit), axes(visit, among)
    return tuple(visit.data.X) if uses_all else plotted, plotted


def uses_all_features(visit: Visit) -> bool:
    """Whether a model may use every feature, and not only the two that are plotted."""
    data, width = visit.data, visit.data.X.shape[1]
    if width <= 2:
        return True
    few = width <= MANY_FEATURES and len(data.numbers) >= 2 and not data.private
    titles, usual = {"two": "Two plotted", "all": f"All {width:,}"}, "two" if few else "all"
    tip = "The features that the tree may ask about."
    used = visit.sidebar.segments("Features", "features", titles, usual, OF_FEATURES, help=tip)
    return used == "all"


def axes(visit: Visit, among: list[str] | None = None, most: int = 2) -> tuple[str, ...]:
    """The features on the axes. The link gives their column numbers."""
    data = visit.data
    allowed = set(among or data.X)
    titles = {str(i): name for i, name in enumerate(data.X) if name in allowed}
    if len(titles) <= most:
        return tuple(titles.values())
    number_of = {name: i for i, name in titles.items()}
    best = data.plane or cache.about(data, "by use", lambda: features_by_use(data))
    usual = list(dict.fromkeys([*(number_of[name] for name in best if name in allowed), *titles]))
    x = visit.sidebar.select("Across", "x", titles, usual[0], OF_FEATURES)
    if most == 1:
        return (titles[x],)
    others = {i: name for i, name in titles.items() if i != x}
    y = visit.sidebar.select("Up", "y", others, usual[usual[1] != x], OF_FEATURES)
    return titles[x], titles[y]
