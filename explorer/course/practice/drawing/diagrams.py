"""Pictures laid out in pixels: trees, partitions, and rows sorted into boxes."""

import numpy as np

from explorer.charts import style
from explorer.charts.style import ACCENT, FAINT, INK, LINE, PAPER, QUIET, Box, Figure, Trace
from explorer.charts.text import LINE_HEIGHT, Label, haloed, labels, width_of
from explorer.course.practice.drawing.display import Display
from explorer.course.practice.pictures import Branches, Diagram, Draws, Partitions, Tile
from explorer.trees.tree import ROOT


def labelled_tree(picture: Diagram, display: Display) -> Figure:
    """The whole tree, with only the words on each node that the question needs."""
    tree, zoom = picture.tree, display.zoom
    cards = _cards(picture, display, zoom)
    highlighted = picture.route if display.solved else ()
    traces, text, answers = [], [], []
    for node, card in cards.items():
        (x, middle), lines = card.middle, picture.lines[node]
        for i, words in enumerate(lines):
            y = middle + (i - (len(lines) - 1) / 2) * LINE_HEIGHT * zoom
            text.append(Label(x, y, words, bold=i == 0 and len(lines) != 2))
        for child, answer in zip(tree.children(node), ("yes", "no"), strict=False):
            to, top = cards[child].middle[0], cards[child].low
            look = (
                {"color": ACCENT, "width": 5}
                if child in highlighted
                else {"color": LINE, "width": 2}
            )
            traces.append(style.line([x, to], [card.high, top], look, zorder=-1))
            aside = 18 * zoom * np.sign(to - x)
            answers.append(Label((x + to) / 2 + aside, (card.high + top) / 2 - 2, answer, QUIET))
    fills = [PAPER if tree.children(node) else FAINT for node in cards]
    targets, meta = display.targets(
        {f"Leaf {picture.lines[n][0]}": cards[n] for n in picture.options}
    )
    traces += [style.boxes(list(cards.values()), fills, LINE, 1), targets]
    traces += [haloed(labels(answers, zoom)), labels(text, zoom)]
    return style.canvas(traces, display.size, meta=meta)


def _cards(picture: Diagram, display: Display, zoom: float) -> dict[int, Box]:
    """Each node's box: leaves evenly across, and each parent midway between its children."""
    tree, (width, height) = picture.tree, display.size
    leaves = tree.leaves_left_to_right()
    pitch = min(width / len(leaves), 170)
    x = {leaf: width / 2 + (i - (len(leaves) - 1) / 2) * pitch for i, leaf in enumerate(leaves)}
    for node in tree.splits[::-1].tolist():
        x[node] = sum(x[child] for child in tree.children(node)) / 2
    tall = {node: (len(lines) * LINE_HEIGHT + 10) * zoom for node, lines in picture.lines.items()}
    drop = min((height - 8 - tall[leaves[0]]) / tree.depth, tall[ROOT] + 90)
    cards = {}
    for node, lines in picture.lines.items():
        half = (max(30, *map(width_of, lines)) / 2 + 8) * zoom
        top = 4 + drop * int(tree.nodes[node].depth)
        cards[node] = Box(x[node] - half, x[node] + half, top, top + tall[node])
    return cards


def partitions(picture: Partitions, display: Display) -> Figure:
    width = display.size.width / 2
    height = min(display.size.height / 2, 1.15 * width)
    frames, text = {}, []
    cells: list[Box] = []
    for i, tiles in enumerate(picture.options):
        left, top = i % 2 * width, i // 2 * height
        frames[f"Partition {i + 1}"] = Box(left + 2, left + width - 2, top + 2, top + height - 2)
        square = Box(left + 38, left + width - 26, top + 28, top + height - 27)
        text.append(Label(square.middle[0], top + 15, f"Partition {i + 1}", bold=True))
        own, names = _partition(tiles, picture.side, square)
        cells, text = cells + own, text + names
    targets, meta = display.targets(frames)
    traces = [style.boxes(cells, style.QUIET_WASH, INK, 1.5), targets, labels(text)]
    return style.canvas(traces, display.size, meta=meta)


def _partition(tiles: tuple[Tile, ...], side: int, square: Box) -> tuple[list[Box], list[Label]]:
    across = np.linspace(square.left, square.right, side + 1)
    up = np.linspace(square.high, square.low, side + 1)
    cells = [
        Box(across[int(t.left)], across[int(t.right)], up[int(t.high)], up[int(t.low)])
        for t in tiles
    ]
    text = [
        Label(*cell.middle, tile.name, bold=True) for tile, cell in zip(tiles, cells, strict=True)
    ]
    text += [Label(x, square.high + 12, str(n), QUIET) for n, x in enumerate(across)]
    text += [Label(square.left - 9, y, str(n), QUIET) for n, y in enumerate(up) if n]
    text.append(Label(square.right + 15, square.high, "x"))
    text.append(Label(square.left - 26, square.low, "y"))
    return cells, text


def branches(picture: Branches, display: Display) -> Figure:
    """A band for each feature, with a box for each of its categories."""
    (width, height), zoom = display.size, display.zoom
    band = min(height / len(picture.features), 150)
    bands, frames, text = {}, [], []
    marks: list[tuple[float, float, int]] = []
    for i, (feature, levels) in enumerate(picture.features.items()):
        top, left = i * band, 10.0
        bands[feature] = Box(2, width - 2, top + 2, top + band - 2)
        text.append(Label(left, top + 17 * zoom, feature, bold=True, position="middle right"))
        # Each box has room for its name, and a share of the rest for each of its rows.
        spare = width - 12 - 56 * zoom * len(levels)
        pitch = spare / sum(map(sum, levels.values()))
        for level, counts in levels.items():
            right = left + 56 * zoom - 8 + pitch * sum(counts)
            frames.append(frame := Box(left, right, top + 32 * zoom, top + band - 10))
            text.append(Label(frame.middle[0], frame.low + 14 * zoom, level))
            for seat, label in enumerate(np.repeat(range(len(counts)), counts).tolist()):
                x = frame.middle[0] + (seat - (sum(counts) - 1) / 2) * min(pitch + 3, 36)
                marks.append((x, (frame.low + 24 * zoom + frame.high) / 2, label))
            left = right + 8
    targets, meta = display.targets(bands)
    traces = [style.boxes(frames, PAPER, LINE, 1), targets, labels(text, zoom)]
    return style.canvas([*traces, *class_dots(marks, 14 * zoom**2)], display.size, meta=meta)


def class_dots(marks: list[tuple[float, float, int]], size: float) -> list[Trace]:
    x, y, classes = np.array(marks).T
    return [
        style.dots(x[classes == label], y[classes == label], style.class_marker(int(label), size))
        for label in np.unique(classes)
    ]


def draws(picture: Draws, display: Display) -> Figure:
    """The rows above, and the draws below. The solution lights the rows that were not drawn."""
    rows, zoom = len(picture.rows), display.zoom
    pitch = min((display.size.width - 4) / rows, 76)
    left = (display.size.width - pitch * rows) / 2
    cells, highlighted, text = [], [], []
    lines = {"The training rows": range(1, rows + 1), "The draws, in order": picture.rows}
    for i, (name, numbers) in enumerate(lines.items()):
        top = display.size.height * (0.2 + 0.38 * i)
        text.append(Label(left + 2, top - 18, name, QUIET, position="middle right"))
        for seat, row in enumerate(numbers):
            x = left + (seat + 0.5) * pitch
            cells.append(Box(x - pitch / 2 + 3, x + pitch / 2 - 3, top, top + pitch))
            text.append(Label(x, top + pitch / 2, str(row), bold=True))
            if display.solved and row not in picture.rows:
                highlighted.append(cells[-1])
                text.append(Label(x, top + pitch + 15, "out", ACCENT))
    fills = [PAPER] * rows + [FAINT] * rows
    traces = [style.boxes(cells, fills, LINE, 1), style.boxes(highlighted, style.CLEAR, ACCENT, 3)]
    return style.canvas([*traces, labels(text, zoom)], display.size)
