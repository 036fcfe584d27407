"""Where each node of a tree goes, so that any tree is legible in the pixels at hand.

Nothing shrinks. The path to the node in focus gets cards, and then as many other nodes as fit,
nearest first. Each remaining subtree folds into a small shape. A path too long for the height
starts part-way down, and a split with too many branches shows a window on them.
"""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum

from explorer.charts.style import Size
from explorer.trees.tree import Tree

FULL, COMPACT = 68, 34
"""The heights of a card with its second line, and without."""
LEAST_DROP, MOST_DROP = 32, 76
GAP, PAD, STUB, ABOVE = 8, 3, 84, 26


class Kind(Enum):
    CARD = "card"
    FOLD = "fold"
    MORE = "more"  # siblings that did not fit; its node is the nearest of them


@dataclass(eq=False)
class Slot:
    node: int
    kind: Kind
    width: float
    level: int
    parent: "Slot | None" = None
    children: list["Slot"] = field(default_factory=list)
    hidden: int = 0  # how many siblings a MORE stands for
    x: float = 0.0
    top: float = 0.0
    height: float = 0.0


@dataclass
class Layout:
    tree: Tree
    size: Size
    width_of: Callable[[int, Kind], float]  # the room that a node and its edge's label need
    rooms: list[float] = field(default_factory=list)  # the width still free on each level

    def arrange(self, focus: int) -> list[Slot]:
        """A slot for each node that is shown, level by level and from the left."""
        path = self.tree.lineage(focus)
        most = self._most_levels(self.size.height)
        wanted = len(path) + bool(self.tree.children(focus))
        cut_short = wanted > most
        if cut_short:
            most = self._most_levels(self.size.height - ABOVE)
            path = path[wanted - most :]
        # One level more than full cards allow is worth some compact ones; more, only for the path.
        full = (self.size.height - 2 * PAD + LEAST_DROP) // (FULL + LEAST_DROP)
        self.rooms = [self.size.width - 2 * PAD + GAP] * min(max(full + 1, wanted), most)

        top = Slot(path[0], Kind.FOLD, 0, level=0)
        self._open_nearest_first(top, path)
        levels = [[top]]
        while below := [child for slot in levels[-1] for child in slot.children]:
            levels.append(below)
        self._place_down(levels, len(path) - 1, start=PAD + ABOVE * cut_short)
        self._place_across(levels)
        return [slot for level in levels for slot in level]

    @staticmethod
    def _most_levels(height: float) -> int:
        """How many levels fit, with full cards on two of them and compact ones on the rest."""
        spare = height - 2 * PAD - 2 * FULL - LEAST_DROP
        return 2 + max(int(spare // (COMPACT + LEAST_DROP)), 0)

    def _open_nearest_first(self, top: Slot, path: list[int]) -> None:
        on_path = {node: len(path) - i for i, node in enumerate(path)}  # 1 at the focus
        queue = [(0, 0.0, top.node, top)]
        while queue:
            distance, _, node, slot = heapq.heappop(queue)
            if not self._open(slot, on_path):
                continue
            for child in slot.children:
                if child.kind == Kind.FOLD:
                    away = 0 if child.node in on_path else on_path.get(node, distance) + 1
                    heapq.heappush(queue, (away, -self.tree.weight[child.node], child.node, child))

    def _open(self, slot: Slot, on_path: dict[int, int]) -> bool:
        """Turn a fold into a card with folded children, if all that fits or if it must."""
        must, children = slot.node in on_path, self.tree.children(slot.node)
        width, below = self.width_of(slot.node, Kind.CARD), slot.level + 1
        fits = width - slot.width <= self.rooms[slot.level]
        if not (must or fits) or (children and below == len(self.rooms)):
            return False
        row = self._children(slot, children, on_path) if children else []
        if row and not must and (len(row) < len(children) or _span(row) > self.rooms[below]):
            return False
        if row:
            self.rooms[below] -= _span(row)
        self.rooms[slot.level] -= width - slot.width
        slot.kind, slot.width, slot.children = Kind.CARD, width, row
        return True

    def _children(self, parent: Slot, nodes: range, on_path: dict[int, int]) -> list[Slot]:
        """Slots for as many of a node's children as fit, around the one on the path."""

        def slot(node: int) -> Slot:
            width = self.width_of(node, Kind.CARD if node in on_path else Kind.FOLD)
            return Slot(node, Kind.FOLD, width, parent.level + 1, parent)

        def more(node: int, hidden: int) -> list[Slot]:
            stub = Slot(node, Kind.MORE, STUB, parent.level + 1, parent, hidden=hidden)
            return [stub] if hidden else []

        centre = next((node for node in on_path if node in nodes), nodes[0])
        room = self.size.width - 2 * PAD + GAP
        nearest = sorted(nodes, key=lambda node: abs(node - centre))[: int(room // GAP)]
        shown = [slot(node) for node in nearest[:30]]
        if len(nodes) > 2 and (len(shown) < len(nodes) or _span(shown) > room):
            while len(shown) > 1 and _span(shown) + 2 * (STUB + GAP) > room:
                shown.pop()
        shown.sort(key=lambda child: child.node)
        first, last = shown[0].node, shown[-1].node
        return [*more(first - 1, first - nodes[0]), *shown, *more(last + 1, nodes[-1] - last)]

    def _place_down(self, levels: list[list[Slot]], focus_level: int, start: float) -> None:
        room, drops = self.size.height - PAD - start, len(levels) - 1
        heights = [COMPACT] * len(levels)
        for level in sorted(range(len(levels)), key=lambda level: abs(level - focus_level - 0.4)):
            if sum(heights) + FULL - COMPACT + drops * LEAST_DROP <= room:
                heights[level] = FULL
        drop = min((room - sum(heights)) / max(drops, 1), MOST_DROP)
        for slots, height in zip(levels, heights, strict=True):
            for slot in slots:
                slot.top, slot.height = start, height
            start += height + drop

    def _place_across(self, levels: list[list[Slot]]) -> None:
        """Centre children under parents and parents over children, until the two agree."""
        levels[0][0].x = self.size.width / 2
        for _ in range(8):
            for level in levels[1:]:
                for slot in level:
                    assert slot.parent
                    slot.x = slot.parent.x
                self._spread(level)
            for level in levels[-2::-1]:
                for slot in level:
                    if slot.children:
                        slot.x = (slot.children[0].x + slot.children[-1].x) / 2
                self._spread(level)
        slots = [slot for level in levels for slot in level]
        left = min(slot.x - slot.width / 2 for slot in slots)
        right = max(slot.x + slot.width / 2 for slot in slots)
        for slot in slots:
            slot.x += (self.size.width - left - right) / 2

    def _spread(self, level: list[Slot]) -> None:
        """Move slots as little as possible so that none overlaps or leaves the frame."""
        free = self.size.width - 2 * PAD - sum(slot.width for slot in level)
        gap = min(free / max(len(level) - 1, 1), GAP + free / len(level) / 4, 56)
        offsets, edge = [], PAD + 0.0
        for slot in level:
            offsets.append(edge + slot.width / 2)
            edge += slot.width + gap
        # Beyond tight packing, no slot may be shifted less than the last: pool any that are.
        pools: list[list[float]] = []
        for slot, offset in zip(level, offsets, strict=True):
            pools.append([slot.x - offset])
            while len(pools) > 1 and _mean(pools[-2]) > _mean(pools[-1]):
                pools[-2:] = [pools[-2] + pools[-1]]
        slack = max(free - gap * (len(level) - 1), 0)
        shifts = (min(max(_mean(pool), 0), slack) for pool in pools for _ in pool)
        for slot, offset, shift in zip(level, offsets, shifts, strict=True):
            slot.x = offset + shift


def _span(slots: list[Slot]) -> float:
    return sum(slot.width + GAP for slot in slots)


def _mean(values: list[float]) -> float:
    return sum(values) / len(values)
