"""From a question's picture to its figure."""

from collections.abc import Callable
from functools import partial

from explorer.charts import node_pictures as mixing
from explorer.charts import style
from explorer.charts.legends import class_key
from explorer.charts.style import Figure, Size
from explorer.course.practice import old_figures_charts as charts
from explorer.course.practice import old_figures_diagrams as diagrams
from explorer.course.practice import pictures
from explorer.course.practice.old_figures_view import View
from explorer.course.practice.pictures import Picture
from explorer.fitted.impurity import CLASS_NAMES


def draw(picture: Picture, view: View) -> Figure:
    match picture:
        case pictures.Node():
            return _centred(partial(mixing.node_picture, picture.counts), Size(330, 230), view)
        case pictures.Split():
            return _centred(partial(mixing.split_picture, picture.children), Size(700, 280), view)
        case pictures.Branches():
            return diagrams.branches(picture, view)
        case pictures.Diagram():
            return diagrams.worded_tree(picture, view)
        case pictures.Partitions():
            return diagrams.partitions(picture, view)
        case pictures.Draws():
            return diagrams.draws(picture, view)
        case pictures.Plot():
            return charts.plot(picture, view)
        case pictures.Curve():
            return charts.curve(picture, view)
        case pictures.Bars():
            return charts.bars(picture, view)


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


def _centred(canvas: Callable[[Size], Figure], most: Size, view: View) -> Figure:
    """A few marks would be lost in frames as large as the stage."""
    inner = Size(min(most.width, view.size.width), min(most.height, view.size.height))
    left, top = (view.size.width - inner.width) / 2, (view.size.height - inner.height) / 3
    figure = style.canvas(canvas(inner)["data"], view.size)
    figure["layout"]["xaxis"]["range"] = [-left, view.size.width - left]
    figure["layout"]["yaxis"]["range"] = [view.size.height - top, -top]
    return figure
