"""A tree part-way through growing, with one node in focus."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.fitted.candidates import Candidates
from explorer.fitted.tree import FittedTree
from explorer.lazy import lazy
from explorer.trees.by_hand import HandSplit
from explorer.trees.impurity import entropy
from explorer.trees.questions import Question, question_at
from explorer.trees.tree import ROOT, Stop, Tree


def first_splits(fit: FittedTree, count: int) -> Tree:
    return fit.tree.keeping(fit.tree.splits[:count])


@dataclass(frozen=True, eq=False)
class Step:
    number: int  # of splits made
    tree: Tree  # with only those splits
    candidates: Candidates  # in the node in focus

    @property
    def fit(self) -> FittedTree:
        return self.candidates.fit

    @property
    def node(self) -> int:
        return self.candidates.node

    @property
    def is_split(self) -> bool:
        return bool(self.tree.children(self.node))

    @property
    def is_pure(self) -> bool:
        return bool(self.tree.nodes[self.node].cost == 0)

    @property
    def stop(self) -> Stop:
        return Stop(self.tree.nodes[self.node].stop)

    @lazy
    def splits_before(self) -> int:
        """How many splits came before this node's, or for a leaf, how many there are."""
        return self.tree.splits.tolist().index(self.node) if self.is_split else self.number

    @property
    def is_by_hand(self) -> bool:
        return self.is_split and self.node in self.fit.split_by_hand

    @property
    def hand_split(self) -> HandSplit | None:
        """The node's split as the learner gave it. The tree may have its two sides swapped."""
        path, made = self.tree.path(self.node), self.fit.spec.by_hand
        return next((split for split in made if self.is_split and split.path == path), None)

    @lazy
    def cut(self) -> Tree | None:
        """The node's split, or the best that it could make, as a tree of one split."""
        if self.is_split:
            return self.tree.stump(self.node)
        order = self.candidates.ranking.order
        return self.candidates.best_stump(order[0]) if order and not self.is_pure else None

    @lazy
    def question(self) -> Question | None:
        return question_at(self.cut, ROOT) if self.cut else None

    @property
    def gain(self) -> float:
        return float(self.cut.nodes[ROOT].gain / self.cut.weight[ROOT]) if self.cut else 0.0

    @property
    def ratio(self) -> float:
        """The cut's gain divided by the entropy of its children's sizes (Quinlan 1986)."""
        return self.gain / entropy(self.cut.rows[1:]) if self.cut else 0.0

    def asks(self, question: Question) -> bool:
        """Whether this split of a category is the node's cut."""
        own = self.question
        return own is not None and (own.feature, own.groups) == (question.feature, question.groups)

    def leading_features(self, count: int, first: int | None = None) -> list[int]:
        """The feature of the node's cut and its closest rivals, then any others."""
        asked = [self.question.feature] if self.question else []
        rivals = [] if self.is_pure else self.candidates.ranking.order
        above = self.tree.nodes["feature"][self.tree.lineage(self.node)[-2::-1]].tolist()
        wanted = [] if first is None else [first]
        every = range(len(self.fit.schema.features))
        return list(dict.fromkeys([*wanted, *asked, *rivals, *above, *every]))[:count]

    def next_leaf(self) -> int:
        """The leaf most in need of a split."""
        return int(self.tree.leaves[np.argmax(self.tree.nodes["cost"][self.tree.leaves])])

    def hand_splits_with(self, question: Question) -> tuple[HandSplit, ...]:
        """The splits by hand if the node asked this instead. Those made after it are taken back."""
        feature = self.fit.schema.features[question.feature]
        codes = question.groups[0] if question.groups and not question.multiway else ()
        mine = HandSplit(
            feature.name,
            threshold=question.threshold if math.isfinite(question.threshold) else None,
            categories=tuple(feature.levels[code] for code in codes),
            missing=question.gap_branch == 0 and not question.multiway,
            path=self.tree.path(self.node),
            after=self.splits_before,
        )
        return (*(m for m in self.fit.spec.by_hand if m.after < mine.after), mine)
