"""Every data set that a visitor can pick: built in, downloaded, uploaded or drawn."""

from dataclasses import replace
from typing import NamedTuple

from explorer.data.catalogue import CATALOGUE, load_dataset
from explorer.data.dataset import Dataset, Table, split_table
from explorer.data.downloads import DOWNLOADS
from explorer.data.drawing import Drawing
from explorer.formats import call
from explorer.ui import cached, downloading, link, touring, uploading

UPLOAD, DRAWING = "upload", "drawing"
NAMES = (*CATALOGUE, *DOWNLOADS, UPLOAD, DRAWING)
DATA_SETTINGS = ("data", "points", "rows", "noise", "seed", "test")
OF_TREE = ("node", "cuts", "cell")
"""What a visitor picked out in one tree, which means nothing in another."""
OF_FEATURES = ("mine", "cut", "at", "edit", *OF_TREE)
"""What names a feature by its place among those in use."""
OF_DATA = ("rows", "noise", "features", "x", "y", "row", "class", "drawn", "gain", "alpha")
"""What suits one data set, and would spoil another."""


class Choice(NamedTuple):
    name: str
    seed: int = 0
    hold_out: bool | None = None
    rows: int | None = None
    noise: float | None = None


def picked() -> str:
    """The data that the link names, or "" if the choice is left to each lesson."""
    return link.choice("data", NAMES, "")


def pick(name: str | None, **also: object) -> None:
    """Change data, and drop the settings that belonged to the last."""
    dropped = dict.fromkeys([*OF_DATA, *OF_FEATURES, "test", "algorithm", "step"])
    link.write(**dropped, data=name, **also)


def follow_visitor() -> None:
    """Bring the visitor's data along from the last page, and have it at hand if it can be had."""
    if not touring.current():
        link.carry(DATA_SETTINGS)
        if not picked():  # the next page has other data of its own
            link.leave_behind("data", "rows", "noise")
    if picked() in DOWNLOADS:
        downloading.find_on_disk(picked())
    if picked() == UPLOAD:
        uploading.settle()


def titles() -> dict[str, str]:
    """Those that are ready to use."""
    ready = {name: entry.title for name, entry in CATALOGUE.items()}
    ready |= {name: entry.title for name, entry in DOWNLOADS.items() if downloading.table(name)}
    if upload := uploading.accepted():
        ready[UPLOAD] = f"Your file: {upload.name}"
    if drawing().classes_used > 1:
        ready[DRAWING] = "Your drawing"
    return ready


def why_missing(name: str) -> str:
    if name == UPLOAD:
        return "This link needs a file, which links never carry. Upload it here."
    if name == DRAWING:
        return "A drawing needs points of at least two classes."
    return f"{DOWNLOADS[name].title} has to be downloaded first."


def about(name: str) -> str:
    entry = CATALOGUE.get(name) or DOWNLOADS.get(name)
    return f"{entry.good_for} {entry.credit}" if entry else ""


def drawing() -> Drawing:
    return Drawing.read(link.text("points"))


def dataset(choice: Choice) -> Dataset:
    name = choice.name
    if name in CATALOGUE:
        return cached.result(choice, lambda: load_dataset(**choice._asdict()), private=False)
    if table := name in DOWNLOADS and downloading.table(name):
        return _split(table, name, choice, "explorer.load_dataset", repr(name))
    if upload := name == UPLOAD and uploading.accepted():
        return _split(upload.table, upload.key, choice, "explorer.make_dataset", *upload.code)
    points = drawing()
    code = repr(points.frame().to_dict("list"))
    # Someone who draws a point expects it to count.
    choice = choice._replace(hold_out=bool(choice.hold_out))
    return _split(points.table(), points, choice, "explorer.make_dataset", code, "leave_out=[]")


def _split(table: Table, key: object, choice: Choice, function: str, *code: str) -> Dataset:
    settings = {"seed": choice.seed, "hold_out": choice.hold_out}
    private = choice.name in (UPLOAD, DRAWING)

    def split() -> Dataset:
        data = split_table(table, key=key, seed=choice.seed, hold_out=choice.hold_out)
        return replace(data, code=call(function, *code, **settings), private=private)

    return cached.result((key, choice), split, private)
