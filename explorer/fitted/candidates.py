"""A node's candidates: every cut that it could make, and how one of them fared."""

from dataclasses import dataclass, field

import numpy as np

from explorer.fitted.tree import FittedTree
from explorer.lazy import lazy
from explorer.trees.arrays import Integers
from explorer.trees.candidates import FeatureCuts, NodeRows, Ranking, cuts_of, rank_features
from explorer.trees.impurity import TIE
from explorer.trees.questions import Question, question_at
from explorer.trees.targets import Target
from explorer.trees.tree import ROOT, Tree


@dataclass(frozen=True, eq=False)
class Candidates:
    fit: FittedTree
    node: int
    _cuts: dict[int, FeatureCuts] = field(default_factory=dict)

    @lazy
    def rows(self) -> Integers:
        """The node's training rows."""
        return self.fit.rows_in(self.node, self.fit.data.train)

    @lazy
    def ranking(self) -> Ranking:
        return rank_features(self._problem(slice(None)))

    @lazy
    def cuts_tried(self) -> int:
        features = self.fit.schema.features
        twice = (
            self.cuts(f)
            for f in self.ranking.order
            if features[f].has_gaps and not features[f].categorical
        )
        return self.ranking.cuts_tried - sum(len(cuts.gain) - len(cuts.distinct) for cuts in twice)

    def cuts(self, feature: int) -> FeatureCuts:
        if feature not in self._cuts:
            self._cuts[feature] = cuts_of(self._problem([feature]), feature)
        return self._cuts[feature]

    def best_stump(self, feature: int) -> Tree:
        return self.cuts(feature).stump(self.cuts(feature).best)

    def question(self, feature: int, cut: int) -> Question:
        return question_at(self.cuts(feature).stump(cut), ROOT)

    def best_question(self, feature: int) -> Question:
        if self.fit.schema.features[feature].categorical:
            return self.question(feature, self.cuts(feature).best)
        return Question(feature, float(self.ranking.threshold[feature]), (), None)

    def cuts_above(self, gain: float) -> int:
        """How many cuts gain clearly more than this."""
        bar = gain + self.ranking.margin
        rivals = (feature for feature in self.ranking.order if self.ranking.gain[feature] > bar)
        return sum(int((cuts.gain[cuts.distinct] > bar).sum()) for cuts in map(self.cuts, rivals))

    def is_below_average(self, gain: float) -> bool:
        """Whether the gain ratio would pass over a cut that gains only this much."""
        gains = self.ranking.gain[self.ranking.order]
        return bool(len(gains) and gain < gains.mean() - self.ranking.margin)

    def features_above(self, gain: float, ratio: float) -> int:
        """How many features' best cuts the gain ratio prefers to a cut with these scores."""
        ranking, mine = self.ranking, (not self.is_below_average(gain), ratio + TIE)
        assert ranking.ratio is not None
        return sum(
            (bool(ranking.eligible[f]), float(ranking.ratio[f])) > mine for f in ranking.order
        )

    def ties_within(self, feature: int) -> bool:
        """Whether the feature has a second cut as good as its best."""
        cuts = self.cuts(feature)
        best = cuts.gain >= cuts.gain[cuts.best] - self.ranking.margin
        if self.fit.schema.features[feature].categorical:
            tied = np.flatnonzero(best)[:8].tolist()
            return len({self.question(feature, cut).groups for cut in tied}) > 1
        return len(set(cuts.threshold[best])) > 1

    def _problem(self, features: slice | list[int]) -> NodeRows:
        fit = self.fit
        target = Target(fit.y[self.rows], np.ones(len(self.rows)), len(fit.data.classes))
        X, categorical = fit.X[:, features][self.rows], fit.schema.categorical[features]
        return NodeRows(X, categorical, target, fit.model.settings_)
