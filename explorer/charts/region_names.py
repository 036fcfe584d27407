"""Each region's class in words, so that its tint is not all that tells it."""

from explorer.charts import overlay
from explorer.charts.regions import Map
from explorer.charts.style import Shape, Size
from explorer.charts.text import shortened, width_of

LEAST_HEIGHT, INSET = 64, 4  # in pixels; a lower region has no room for a name and its points


def region_names(plan: Map, size: Size) -> list[Shape]:
    """A caption in the top left of each region that has room. `size` includes the axes."""
    x, y, classes = plan.scatter.x, plan.scatter.y, plan.fit.data.classes
    across, up = (
        (x.end - x.low) / max(size.width - 110, 1),
        (y.end - y.low) / max(size.height - 50, 1),
    )
    names = []
    for leaf, box in plan.tiles if classes else ():
        if box.high - box.low > LEAST_HEIGHT * up:
            name = shortened(str(classes[plan.tree.prediction[leaf]]), 120)
            if box.right - box.left > (width_of(name) + 2 * INSET) * across:
                names.append(overlay.caption(box, name, INSET))
    return names
