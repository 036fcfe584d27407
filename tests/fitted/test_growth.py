from dataclasses import replace

import numpy as np
import pytest

from explorer import load_dataset, textbook
from explorer.fitted.tree import features_by_use, fit_tree
from explorer.textbook.impurity import gini
from explorer.textbook.questions import Threshold, split
from explorer.topics.grow.my_turn import near
from tests.steps import fitted, step_of


@pytest.mark.parametrize("name", ["penguins", "diabetes"])
def test_error_curves_equal_refitting_at_each_size(name):
    data = load_dataset(name)
    fit = fitted(data)
    for splits in (1, 4, len(fit.tree.splits)):
        model = type(fit.model)(max_leaf_nodes=splits + 1).fit(data.X_train, data.y_train)
        for rows, curve in zip((data.train, data.test), fit.errors, strict=True):
            guess, y = model.predict(data.X.iloc[rows]), data.y.iloc[rows]
            error = (
                np.sqrt(np.mean((guess - y) ** 2)) if data.is_regression else np.mean(guess != y)
            )
            assert curve[splits] == pytest.approx(error)


def test_test_rows_never_reach_the_fit():
    data = load_dataset("moons")
    flipped = data.y.copy()
    flipped.iloc[data.test] = "A"
    assert fitted(replace(data, y=flipped)).tree.nodes.tolist() == fitted(data).tree.nodes.tolist()


def test_a_cut_by_hand_is_ranked_among_every_cut():
    data = load_dataset("moons")
    step = step_of(fitted(data), 0)
    by_hand = step.hand_splits_with(near(step.candidates, 0, 0.3))
    mine = step_of(fit_tree(data, replace(step.fit.spec, by_hand=by_hand)), 1)
    rows = textbook.Rows.of(data.X_train, data.y_train)
    questions = [Threshold(0, 0.3), *textbook.cart.questions(rows)]
    gain, *others = (textbook.impurity.gain(rows, split(rows, q), gini) for q in questions)
    assert mine.is_by_hand
    assert mine.gain == pytest.approx(gain)
    assert mine.candidates.cuts_above(mine.gain) == sum(other > gain + 1e-9 for other in others)


@pytest.mark.parametrize("algorithm", ["gini", "id3"])
def test_every_cut_on_offer_can_be_made_by_hand_with_the_gain_shown(algorithm):
    data = load_dataset("penguins")
    step = step_of(fitted(data, algorithm), 1, node=1)
    for feature in step.candidates.ranking.order:
        gains = step.candidates.cuts(feature).gain
        for cut in {0, len(gains) // 2, len(gains) - 1}:
            by_hand = step.hand_splits_with(step.candidates.question(feature, cut))
            mine = step_of(fit_tree(data, replace(step.fit.spec, by_hand=by_hand)), 2)
            assert (mine.node, mine.gain) == (1, pytest.approx(gains[cut]))


def test_the_test_rows_do_not_choose_the_features_to_plot():
    data = load_dataset("wine")
    spoilt = data.y.copy()
    spoilt.iloc[data.test] = data.y.iloc[0]
    assert features_by_use(replace(data, y=spoilt)) == features_by_use(data)
