"""The tree diagram: cards, folded subtrees, and edges as wide as their share of the rows."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from explorer.charts import overlay, style
from explorer.charts.nodes import Palette, class_bar
from explorer.charts.style import (
    ACCENT,
    CLEAR,
    FAINT,
    LINE,
    PAPER,
    QUIET,
    Box,
    Figure,
    Shape,
    Size,
    Trace,
)
from explorer.charts.text import Label, haloed, labels, literal, shortened, width_of
from explorer.charts.tree_layout import ABOVE, FULL, Kind, Layout, Slot
from explorer.fitted.sentences import verdict
from explorer.fitted.tree import FittedTree, Role
from explorer.formats import count, number, percent
from explorer.trees.impurity import TIE
from explorer.trees.questions import Question, question_at
from explorer.trees.tree import ROOT, Tree

INSET, FOLD_WIDTH, FOLD_HEIGHT, LEAST_CARD, WIDEST_EDGE = 8, 30, 26, 92, 20
GHOST_WIDTH = 18
ZOOMS = (1.3, 1.15, 1.0)


@dataclass(frozen=True, eq=False)
class _Words:
    """What is written on and above each node."""

    fit: FittedTree
    tree: Tree
    widest: float

    def title(self, node: int) -> str:
        room = self.widest - 2 * INSET
        if not self.tree.children(node):
            return shortened(verdict(self.fit, node), room, bold=True)
        question = question_at(self.tree, node)
        name, test = self.fit.wording.name(question.feature), self.fit.wording.test(question)
        if question.groups:
            test = shortened(test, max(room / 2, room - width_of(f"{name} ", True)), bold=True)
        return f"{shortened(name, room - width_of(f' {test}', True), bold=True)} {test}".rstrip()

    def subtitle(self, node: int) -> str:
        tree, algorithm = self.tree, self.fit.spec.algorithm
        rows = self.amount(node)
        if tree.children(node) and node in self.fit.split_by_hand:
            return f"{rows} · your split"
        if tree.children(node) and self.fit.role == Role.NEWTON:
            return f"{rows} · gain {number(tree.nodes['gain'][node], 2)}"
        if tree.children(node):
            impurity = number(tree.impurity[node] * algorithm.scale, 2)
            name, unit = algorithm.measure, algorithm.unit
            return f"{rows} · {impurity} {unit}" if unit else f"{rows} · {name} {impurity}"
        if tree.is_regression:
            return rows
        shares, most = tree.shares[node], tree.class_weights[node].max()
        tie = ", a tie" if np.count_nonzero(shares >= shares.max() - TIE) > 1 else ""
        if self.fit.role == Role.REWEIGHTED:
            return rows + tie
        return f"{most:,.0f} of {tree.weight[node]:,.0f}{tie}"

    def amount(self, node: int) -> str:
        if self.fit.role == Role.REWEIGHTED:
            return f"weight {percent(round(self.tree.weight[node], 9))}"
        if self.fit.role == Role.BAGGED:
            return count(self.tree.weight[node], "draw")
        return count(self.tree.rows[node], "row")

    def answer(self, node: int) -> str:
        answer = "" if node == ROOT else self.fit.wording.answer(*self._branch(node))
        return shortened(answer, self.widest / 2)

    def whole(self, node: int) -> list[str]:
        """Everything about a node, uncut, a line at a time."""
        tree, wording, lines = self.tree, self.fit.wording, []
        if tree.children(node):
            lines.append(wording.question(question_at(tree, node)))
        lines.append(f"{self.amount(node)}, predicts {verdict(self.fit, node)}")
        if node != ROOT:
            lines.append(f"where {wording.condition(*self._branch(node))}")
        return lines

    def _branch(self, node: int) -> tuple[Question, int]:
        """The parent's question, and which of its branches leads to this node."""
        parent = self.tree.nodes[node].parent
        return question_at(self.tree, parent), node - self.tree.children(parent)[0]


def tree_diagram(
    fit: FittedTree, tree: Tree, focus: int | None, size: Size, ghosts: bool = False
) -> Figure:
    """A diagram of the fitted tree, or of part of it. A click names the node under it.

    With `ghosts`, the branches that the view leaves out hang in grey below its leaves.
    """
    outline = tree
    if ghosts:
        outline = fit.tree.keeping([*tree.splits, *np.intersect1d(tree.leaves, fit.tree.splits)])
    is_ghost = ~tree.in_subtree(ROOT)
    words = _Words(fit, tree, widest=min(260, size.width * 0.6))
    title, subtitle, answer = cache(words.title), cache(words.subtitle), cache(words.answer)

    def room_for(node: int, kind: Kind) -> float:
        if is_ghost[node]:
            return GHOST_WIDTH if kind == Kind.FOLD else math.inf
        text = (
            max(width_of(title(node), True), width_of(subtitle(node))) if kind == Kind.CARD else 0
        )
        own = max(text + 2 * INSET, LEAST_CARD) if text else FOLD_WIDTH
        return max(own, width_of(answer(node)))

    zoom, frame, placed = _largest_layout(
        outline, focus or ROOT, size, room_for, int((~is_ghost).sum())
    )
    slots, faded = ([s for s in placed if is_ghost[s.node] == wanted] for wanted in (False, True))
    palette = Palette.of(fit.data)
    cards, folds = ([s for s in slots if s.kind == kind] for kind in (Kind.CARD, Kind.FOLD))
    path = set(tree.lineage(focus or ROOT))
    answers = labels((_edge_label(slot, answer(slot.node)) for slot in slots[1:]), zoom)
    text = []
    for slot in cards:
        text.append(
            Label(slot.x, slot.top + 13 + (slot.height == FULL), title(slot.node), bold=True)
        )
        if slot.height == FULL:
            text.append(Label(slot.x, slot.top + 35, subtitle(slot.node)))
    targets = [(_outline(slot), slot.node) for slot in slots]
    if depth := tree.nodes[slots[0].node].depth:
        top = slots[0]
        text.append(Label(top.x, ABOVE / 2, f"↑ {count(depth, 'split')} above", QUIET))
        targets.append((Box(top.x - 70, top.x + 70, 0, ABOVE), int(tree.nodes[top.node].parent)))

    described = [words.whole(node) for _, node in targets]
    traces = [
        _edges(tree, faded, FAINT),
        _folds(fit.tree, faded, lambda _: LINE, scale=0.7),
        _edges(tree, [slot for slot in slots[1:] if slot.node not in path], LINE),
        _edges(tree, [slot for slot in slots[1:] if slot.node in path], QUIET),
        *_cards(tree, cards, focus, palette),
        _folds(tree, folds, partial(palette.colour, tree)),
        _class_tags(tree, slots),
        haloed(answers),
        labels(text, zoom),
        style.boxes(
            [box for box, _ in targets],
            CLEAR,
            customdata=[node for _, node in targets],
            **style.hover(["<br>".join(map(literal, lines)) for lines in described]),
        ),
    ]
    buttons = [
        {"item": node, "box": [edge * zoom for edge in box], "label": "; ".join(lines)}
        for (box, node), lines in zip(targets, described, strict=True)
    ]
    meta = {"buttons": buttons, "cards": [slot.node for slot in cards]}
    return style.canvas(traces, frame, meta=meta)


def _largest_layout(
    tree: Tree, focus: int, size: Size, room_for: Callable[[int, Kind], float], nodes: int
) -> tuple[float, Size, list[Slot]]:
    """A small tree is enlarged, as far as it still shows every node in full."""
    for zoom in ZOOMS if nodes < 32 else ZOOMS[-1:]:
        frame = Size(int(size.width / zoom), int(size.height / zoom))
        slots = Layout(tree, frame, room_for).arrange(focus)
        full = [slot for slot in slots if slot.kind == Kind.CARD and slot.height == FULL]
        if len(full) == nodes and all(slot.width / 2 <= slot.x for slot in slots):
            break
    return zoom, frame, slots


def _outline(slot: Slot) -> Box:
    height = slot.height if slot.kind == Kind.CARD else FOLD_HEIGHT
    return Box(slot.x - slot.width / 2, slot.x + slot.width / 2, slot.top, slot.top + height)


def _cards(tree: Tree, cards: list[Slot], focus: int | None, palette: Palette) -> Iterator[Trace]:
    nodes = [slot.node for slot in cards]
    yield style.boxes(
        [_outline(slot) for slot in cards],
        [PAPER if tree.children(node) else palette.colour(tree, node, True) for node in nodes],
        [ACCENT if node == focus else LINE for node in nodes],
        [3 if node == focus else 1 for node in nodes],
    )
    strips = [part for slot in cards for part in palette.bar(tree, slot.node, _strip(slot))]
    yield style.boxes([box for box, _ in strips], [colour for _, colour in strips])


def _strip(slot: Slot) -> Box:
    card, (thickness, margin) = _outline(slot), (10, 8) if slot.height == FULL else (5, 4)
    bottom = card.high - margin
    return Box(card.left + INSET, card.right - INSET, bottom - thickness, bottom)


def _class_tags(tree: Tree, slots: list[Slot]) -> Trace:
    """The class's marker on each folded shape, and on each part of a bar that has room for it."""
    places: list[tuple[int, float, float]] = []
    for slot in [] if tree.is_regression else slots:
        if slot.kind == Kind.FOLD:
            middle = slot.top + (13 if tree.children(slot.node) else 9)
            places.append((int(tree.prediction[slot.node]), slot.x, middle))
        elif slot.kind == Kind.CARD:
            weights = tree.class_weights[slot.node]
            parts = zip(weights.nonzero()[0], class_bar(weights, _strip(slot)), strict=True)
            places += [(label, *b.middle) for label, (b, _) in parts if b.right - b.left > 12]
    return style.class_tags(places)


def _folds(
    tree: Tree, folds: list[Slot], colour_of: Callable[[int], str], scale: float = 1
) -> Trace:
    """A triangle for a subtree, and a dot for a leaf."""
    leaf = np.array([not tree.children(slot.node) for slot in folds], bool)
    marker = {
        "color": [colour_of(slot.node) for slot in folds],
        "symbol": np.where(leaf, "circle", "triangle-up").tolist(),
        "size": np.where(leaf, 18, 27) * scale,
        "opacity": 1,
        "line": {"width": 0},
    }
    y = np.array([slot.top for slot in folds]) + np.where(leaf, 9, 13) * scale
    return style.dots([slot.x for slot in folds], y, marker)


def _thickness(tree: Tree, node: int) -> float:
    return max(WIDEST_EDGE * tree.weight[node] / tree.weight[ROOT], 2)


def _edges(tree: Tree, slots: list[Slot], colour: str) -> Shape:
    """Each edge is a filled ribbon along an S-curve."""
    t = np.linspace(0, 1, 13)
    outlines = []
    for slot in slots:
        assert slot.parent
        start, run = slot.parent.top + slot.parent.height, slot.x - slot.parent.x
        centre = np.array(
            [slot.parent.x + run * t * t * (3 - 2 * t), start + (slot.top - start) * t]
        )
        normal = np.array([np.full_like(t, slot.top - start), -run * 6 * t * (1 - t)])
        normal *= _thickness(tree, slot.node) / 2 / np.hypot(*normal)
        corners = np.hstack([centre + normal, (centre - normal)[:, ::-1]]).T.tolist()
        outlines.append("M" + "L".join(f"{x:.1f},{y:.1f}" for x, y in corners) + "Z")
    ribbons = overlay.path("".join(outlines), {"width": 0}, colour)
    return ribbons | {"opacity": 0.55, "fillrule": "nonzero"}


def _edge_label(slot: Slot, answer: str) -> Label:
    """An edge's label, just above the child, and where there is room clear of the edge."""
    assert slot.parent
    if slot.kind == Kind.MORE:
        return Label(slot.x, slot.top + 12, f"+{slot.hidden:,} more", QUIET)
    clear = width_of(answer) / 2 + WIDEST_EDGE * 0.75
    outwards = np.sign(slot.x - slot.parent.x) or 1
    shift = min(clear, (slot.width - width_of(answer)) / 2)
    return Label(slot.x + outwards * shift, slot.top - 12, answer)
