"""Every data set that a visitor can pick: built in, downloaded, uploaded or drawn."""

from dataclasses import fields, replace

from explorer.data.catalogue import CATALOGUE, load_dataset
from explorer.data.dataset import Dataset, Table, split_table
from explorer.data.downloads import DOWNLOADS
from explorer.data.drawing import Drawing
from explorer.formats import call
from explorer.views import cache, downloads, uploads
from explorer.views.link import Changes, Link
from explorer.views.visit import Choice, Visit

UPLOAD, DRAWING = "upload", "drawing"
NAMES = (*CATALOGUE, *DOWNLOADS, UPLOAD, DRAWING)
DATA_SETTINGS = ("data", "points", "rows", "noise", "seed", "test")
OF_TREE = ("node", "cuts", "cell")
"""What a visitor picked out in one tree, which means nothing in another."""
OF_FEATURES = ("mine", "cut", "at", "edit", *OF_TREE)
"""What names a feature by its place among those in use."""
OF_DATA = ("rows", "noise", "features", "x", "y", "row", "class", "drawn", "gain", "alpha", "asked")
"""What suits one data set, and would spoil another."""


def picked(visit: Visit) -> str:
    """The name of the visitor's data, or "" if the choice is left to each lesson."""
    return UPLOAD if visit.context.data else visit.link.choice("data", NAMES, "")


def pick(name: str | None) -> Changes:
    """Change data, and drop the settings that belonged to the last."""
    return dict.fromkeys([*OF_DATA, *OF_FEATURES, "test", "algorithm", "step"]) | {"data": name}


def carried(link: Link) -> Changes:
    """What follows a visitor to the next page. Settings for a lesson's own data stay behind."""
    left = () if link.text("data") in NAMES else ("data", "rows", "noise")
    return {name: link.values.get(name) for name in DATA_SETTINGS if name not in left}


def titles(visit: Visit) -> dict[str, str]:
    """The data sets that are ready to use, by name."""
    if picked(visit) in DOWNLOADS:
        downloads.find_on_disk(picked(visit))
    ready = {name: entry.title for name, entry in CATALOGUE.items()}
    ready |= {name: entry.title for name, entry in DOWNLOADS.items() if downloads.table(name)}
    if visit.context.data:
        ready[UPLOAD] = "Your data"
    elif upload := uploads.files(visit.context.kept).accepted:
        ready[UPLOAD] = f"Your file: {upload.name}"
    if drawing(visit.link).classes_used > 1:
        ready[DRAWING] = "Your drawing"
    return ready


def why_missing(name: str) -> str:
    if name == UPLOAD:
        return "This link needs a file, which links never carry. Upload it here."
    if name == DRAWING:
        return "A drawing needs points of at least two classes."
    return downloads.status(name)


def about(name: str) -> str:
    entry = CATALOGUE.get(name) or DOWNLOADS.get(name)
    return f"{entry.good_for} {entry.credit}" if entry else ""


def drawing(link: Link) -> Drawing:
    return Drawing.read(link.text("points"))


def dataset(visit: Visit, choice: Choice) -> Dataset:
    """The rows that a choice names, split into training and test rows."""
    name = choice.name
    if name in CATALOGUE:
        return cache.result(choice, lambda: load_dataset(**choice._asdict()))
    if table := name in DOWNLOADS and downloads.table(name):
        return _split(table, name, choice, "explorer.load_dataset", repr(name))
    if given := name == UPLOAD and visit.context.data:
        return _as_given(given, choice)
    if upload := name == UPLOAD and uploads.files(visit.context.kept).accepted:
        return _split(upload.table, upload.key, choice, "explorer.make_dataset", *upload.code)
    points = drawing(visit.link)
    code = repr(points.frame().to_dict("list"))
    # Someone who draws a point expects it to count.
    choice = choice._replace(hold_out=bool(choice.hold_out))
    return _split(points.table(), points, choice, "explorer.make_dataset", code, "leave_out=[]")


def _split(table: Table, key: object, choice: Choice, function: str, *code: str) -> Dataset:
    settings = {"seed": choice.seed, "hold_out": choice.hold_out}
    owner = key if choice.name in (UPLOAD, DRAWING) else None

    def split() -> Dataset:
        data = split_table(table, key=key, seed=choice.seed, hold_out=choice.hold_out)
        return replace(data, code=call(function, *code, **settings), owner=owner)

    return cache.result((key, choice), split, owner)


def _as_given(data: Dataset, choice: Choice) -> Dataset:
    """A data set from Python keeps its own split, unless a lesson must have test rows or none."""
    if choice.hold_out in (None, bool(len(data.test))):
        return data
    table = Table(**{field.name: getattr(data, field.name) for field in fields(Table)})
    again = split_table(table, key=data.key, seed=choice.seed, hold_out=choice.hold_out)
    return replace(again, code=data.code, owner=data.owner)
