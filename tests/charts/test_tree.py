import html
import itertools
import re

import numpy as np
import pandas as pd
import pytest

from explorer import AdaBoostClassifier, load_dataset
from explorer.charts.style import Box, Size
from explorer.charts.tree import tree_diagram
from explorer.data.dataset import Table, split_table
from explorer.fitted.ensemble import EnsembleSpec, fit_ensemble
from explorer.fitted.tree import CLASSIFIERS, Role, TreeSpec, fit_tree
from tests.steps import fitted


def drawn(fit, focus, size):
    buttons = tree_diagram(fit, fit.tree, focus, size)["layout"]["meta"]["buttons"]
    return {button["item"]: Box(*button["box"]) for button in buttons}


def assert_legible(fit, focus, size):
    boxes = drawn(fit, focus, size)
    assert focus in boxes
    assert not fit.tree.children(focus) or fit.tree.children(focus)[0] in boxes
    for box in boxes.values():
        assert -1 <= box.left < box.right <= size.width + 1
        assert 0 <= box.low < box.high <= size.height
    for a, b in itertools.combinations(boxes.values(), 2):
        assert a.right <= b.left or b.right <= a.left or a.high <= b.low or b.high <= a.low


@pytest.mark.parametrize("size", [Size(600, 480), Size(360, 320), Size(930, 830)], ids=str)
@pytest.mark.parametrize("name", ["digits", "breast_cancer", "diabetes"])
def test_any_node_can_be_shown_with_nothing_overlapping(name, size):
    fit = fitted(load_dataset(name))
    for focus in range(0, len(fit.tree.nodes), 7):
        assert_legible(fit, focus, size)


def test_a_chain_1500_deep_shows_its_end(case_data):
    fit = fitted(case_data("deep_chain"))
    assert_legible(fit, int(fit.tree.nodes["depth"].argmax()), Size(600, 480))


def test_every_one_of_many_branches_can_be_reached():
    X = pd.DataFrame({"a very long name " * 5: [f"category number {i}" for i in range(200)]})
    fit = fitted(split_table(Table(X, pd.Series(np.arange(200) % 3)), key=0, hold_out=False), "id3")
    for focus in range(200):
        assert_legible(fit, focus, Size(600, 480))
        assert focus + 1 in drawn(fit, focus, Size(600, 480))


def test_a_small_tree_is_shown_whole():
    fit = fitted(load_dataset("weather"), "id3")
    assert len(drawn(fit, 0, Size(600, 480))) == len(fit.tree.nodes) == 8


def test_bars_and_folded_branches_show_their_class_by_shape_too():
    fit = fitted(load_dataset("iris"))
    stump = fit.tree.keeping(fit.tree.splits[:1])

    def tags(tree, size):
        markers = (t.get("marker", {}) for t in tree_diagram(fit, tree, 0, size)["data"])
        return next(marker["symbol"] for marker in markers if marker.get("color") == "white")

    mixes = [["circle", "square", "diamond"], ["circle"], ["square", "diamond"]]
    assert sorted(tags(stump, Size(600, 480))) == sorted(itertools.chain(*mixes))
    assert len(tags(fit.tree, Size(300, 200))) >= len(drawn(fit, 0, Size(300, 200)))


def test_a_leaf_whose_classes_tie_says_so(case_data):
    data = case_data("xor")
    fit = fit_tree(data, TreeSpec(CLASSIFIERS["gini"], tuple(data.X)))
    assert "a tie" in str(tree_diagram(fit, fit.tree.to_depth(1), None, Size(800, 500)))
    assert "a tie" not in str(tree_diagram(fit, fit.tree, None, Size(800, 500)))


def test_adaboosts_leaves_show_weights_that_add_up():
    fit = fit_ensemble(load_dataset("moons"), EnsembleSpec.of(AdaBoostClassifier, ("x1", "x2")))
    stump = fit.member(1, Role.REWEIGHTED)
    traces = tree_diagram(stump, stump.tree, 0, Size(800, 500))["data"]
    texts = (html.unescape(text) for trace in traces for text in trace.get("text", ()))
    shown = [found[1] for text in texts if (found := re.fullmatch(r"weight (\S+)%", text))]
    assert sum(map(float, shown)) == pytest.approx(100, abs=0.11)
