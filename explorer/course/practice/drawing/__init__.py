"""Drawing a question's pictures as figures."""

from collections.abc import Callable
from functools import partial

from explorer.charts import style
from explorer.charts.legends import class_key
from explorer.charts.node_pictures import node_picture, split_picture
from explorer.charts.style import Figure, Size
from explorer.course.practice import pictures
from explorer.course.practice.drawing import charts, diagrams
from explorer.course.practice.drawing.display import Display
from explorer.course.practice.pictures import Picture
from explorer.fitted.impurity import CLASS_NAMES


def draw(picture: Picture, display: Display) -> Figure:
    match picture:
        case pictures.Node():
            return _centred(partial(node_picture, picture.counts), Size(330, 230), display)
        case pictures.Split():
            return _centred(partial(split_picture, picture.children), Size(700, 280), display)
        case pictures.Branches():
            return diagrams.branches(picture, display)
        case pictures.Diagram():
            return diagrams.labelled_tree(picture, display)
        case pictures.Partitions():
            return diagrams.partitions(picture, display)
        case pictures.Draws():
            return diagrams.draws(picture, display)
        case pictures.Plot():
            return charts.plot(picture, display)
        case pictures.Curve():
            return charts.curve(picture, display)
        case pictures.Bars():
            return charts.bars(picture, display)


def legend(picture: Picture) -> str:
    match picture:
        case pictures.Split():
            return class_key(CLASS_NAMES[: len(picture.children[0])])
        case pictures.Branches():
            return class_key(CLASS_NAMES[:2])
        case pictures.Plot() if picture.points[0].label is not None:
            return class_key(CLASS_NAMES[:2])
    return ""


def takes_clicks(picture: Picture) -> bool:
    match picture:
        case pictures.Plot():
            return picture.is_choice
        case pictures.Diagram():
            return bool(picture.options)
    return isinstance(picture, pictures.Branches | pictures.Partitions | pictures.Curve)


def _centred(canvas: Callable[[Size], Figure], most: Size, display: Display) -> Figure:
    """The figure at no more than `most`, and centred: a few marks are lost in a large frame."""
    inner = Size(min(most.width, display.size.width), min(most.height, display.size.height))
    left, top = (display.size.width - inner.width) / 2, (display.size.height - inner.height) / 3
    figure = style.canvas(canvas(inner)["data"], display.size)
    figure["layout"]["xaxis"]["range"] = [-left, display.size.width - left]
    figure["layout"]["yaxis"]["range"] = [display.size.height - top, -top]
    return figure
