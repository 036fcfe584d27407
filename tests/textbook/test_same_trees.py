"""The engine against the textbook, on tables with ties, gaps, categories and weights."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.textbook import Rows, adaboost, cart, forest, gradient_boosting, id3, pruning
from explorer.textbook import impurity as impurities
from explorer.textbook.impurity import entropy, gain, gini, squared_error
from explorer.textbook.questions import Category, Threshold, split
from explorer.trees.pruning import pruned
from tests.random_tables import random_table

ROUNDS = 6


def new_rows(seed):
    """Rows that training never saw, with a new level, and gaps where it had none."""
    X = random_table(seed + 100, 2)[0].replace({"colour": {"e": "unseen"}})
    # Off the decimal midpoints, which only the engine clears of float noise.
    X[["many", "sparse"]] += 1e-6
    return X.assign(whole=X["whole"].mask(X.index % 5 == 0))


def groups(labels):
    """Which rows go together, whatever their groups are called."""
    return pd.factorize(np.asarray(labels))[0].tolist()


def leaves_of(tree, X):
    return groups([id(tree.follow(x)) for x in X.to_numpy(object)])


def nodes_with_rows(model, X, rows):
    """Each of the engine's nodes, with its rows, and those of each child."""
    reached = model.decision_path(X).toarray().T > 0
    for node in model.tree_.walk():
        children = [rows[reached[child]] for child in model.tree_.children(node)]
        yield model.tree_.nodes[node], rows[reached[node]], children


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("criterion", "classes", "min_leaf"),
    [
        ("gini", 2, 1),
        ("gini", 4, 3),
        ("entropy", 3, 1),
        ("misclassification", 3, 1),
        ("squared_error", 0, 1),
    ],
)
def test_cart_asks_the_same_question_at_every_node(criterion, classes, min_leaf, seed):
    X, y, weight = random_table(seed, classes)
    kind = explorer.CartClassifier if classes else explorer.CartRegressor
    model = kind(criterion=criterion, min_samples_leaf=min_leaf).fit(X, y, weight)
    impurity = getattr(impurities, criterion)
    for node, rows, children in nodes_with_rows(model, X, Rows.of(X, y, weight)):
        question = cart.fit(rows, impurity, max_depth=1, min_leaf=min_leaf).question
        assert (question is None) == (not children)
        if question is not None:
            assert question.feature == node["feature"]
            best = gain(rows, split(rows, question), impurity)
            assert gain(rows, children, impurity) == pytest.approx(best, abs=1e-9)
        if isinstance(question, Threshold):  # no rule settles a tie between subsets of levels
            assert question.threshold == pytest.approx(node["threshold"])
            assert question.if_missing == (node["gap_branch"] if node["saw_gaps"] else None)


@pytest.mark.parametrize("seed", [1, 3, 5])
@pytest.mark.parametrize("max_depth", [2, 99])
@pytest.mark.parametrize(("criterion", "classes"), [("gini", 2), ("entropy", 3), (None, 0)])
def test_cart_sends_new_rows_to_the_same_leaves(criterion, classes, max_depth, seed):
    X, y, weight = random_table(seed, classes)
    model = explorer.CartClassifier(criterion=criterion) if classes else explorer.CartRegressor()
    model.set_params(max_depth=max_depth).fit(X, y, weight)
    tree = cart.fit(Rows.of(X, y, weight), getattr(impurities, model.criterion), max_depth)
    both = pd.concat([X, new_rows(seed)])
    assert leaves_of(tree, both) == groups(model.apply(both))
    assert tree.predict(both) == pytest.approx(model.predict(both))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("min_leaf", [1, 2])
def test_id3_sends_new_rows_to_the_same_nodes(min_leaf, seed):
    X, y, weight = random_table(seed, 3)
    model = explorer.ID3Classifier(min_samples_leaf=min_leaf).fit(X, y, weight)
    tree = id3.fit(Rows.of(X, y, weight), min_leaf=min_leaf)
    assert any(isinstance(node.question, Category) for node in tree.nodes())
    both = pd.concat([X, new_rows(seed)])
    assert leaves_of(tree, both) == groups(model.apply(both))
    assert list(tree.predict(both)) == list(model.predict(both))


@pytest.fixture(params=[(name, seed) for name in ("cart", "id3", "regression") for seed in (0, 1)])
def grown(request):
    """One tree from the engine and from the textbook, with its impurity and its table."""
    name, seed = request.param
    X, y, weight = random_table(seed, 0 if name == "regression" else 3)
    rows = Rows.of(X, y, weight)
    if name == "id3":
        return explorer.ID3Classifier(max_depth=4).fit(X, y, weight), id3.fit(rows, 4), entropy, X
    kind = explorer.CartClassifier if name == "cart" else explorer.CartRegressor
    impurity = gini if name == "cart" else squared_error
    return kind(max_depth=5).fit(X, y, weight), cart.fit(rows, impurity, 5), impurity, X


def engine_leaves(model, X, alpha, greedy=False):
    tree = pruned(model.tree_, model.tree_.nodes["cost"], alpha, greedy)
    return groups(tree.apply(model.schema_.encode(X)))


def test_weakest_links_give_the_same_alphas_and_subtrees(grown):
    model, tree, impurity, X = grown
    alphas, subtrees = zip(*pruning.weakest_links(tree, impurity), strict=True)
    path = model.cost_complexity_pruning_path(X, tree.rows.y, tree.rows.weight)
    unit = tree.rows.size * (np.log(2) if impurity is entropy else 1)
    assert path.ccp_alphas * unit == pytest.approx(alphas)
    # Cuts that tie may come in either order, so compare after the last of them.
    for step in np.flatnonzero(np.diff(alphas, append=np.inf) > 1e-9):
        assert path.impurities[step] * unit == pytest.approx(pruning.loss(subtrees[step], impurity))
        assert leaves_of(subtrees[step], X) == engine_leaves(model, X, alphas[step])


@pytest.mark.parametrize("alpha", [0.7, 1.3, 2.4])
def test_greedy_pruning_ends_at_the_same_subtree(grown, alpha):
    model, tree, impurity, X = grown
    expected = engine_leaves(model, X, alpha, greedy=True)
    assert leaves_of(pruning.greedy(tree, alpha, impurity), X) == expected


def draws_of(model):
    """In place of a random generator: the rows that a fitted forest drew, tree by tree."""
    counts = map(model.bootstraps_.counts, range(model.n_estimators))
    drawn = (np.repeat(np.arange(len(count)), count) for count in counts)
    return SimpleNamespace(choice=lambda *_, **__: next(drawn), permutation=np.arange)


@pytest.mark.parametrize("seed", range(2))
def test_bagging_the_same_draws_gives_the_same_vote_and_average(seed):
    # One feature, since the engine settles ties between features with its own random numbers.
    (X, y, weight), new = random_table(seed, 0), new_rows(seed)[["whole"]]
    X, labels, few = X[["whole"]], np.digitize(y, [-0.5, 0.5]), {"n_estimators": 4}
    model = explorer.ForestRegressor(**few, random_state=seed).fit(X, y, weight)
    trees = forest.fit(Rows.of(X, y, weight), draws_of(model), 4, impurity=squared_error)
    assert forest.average(trees, new) == pytest.approx(model.predict(new))
    for voting in ("equal", "oob"):
        model = explorer.ForestClassifier(**few, voting=voting, random_state=seed)
        model.fit(X, labels, weight)
        trees = forest.fit(Rows.of(X, labels, weight), draws_of(model), 4)
        assert list(forest.vote(trees, new, model.estimator_weights_)) == list(model.predict(new))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("max_features", [None, 2])
def test_a_forests_split_is_the_best_of_as_many_features_as_it_drew(max_features, seed):
    X, y, weight = random_table(seed, 3)
    model = explorer.ForestClassifier(n_estimators=2, max_features=max_features, random_state=seed)
    for number, member in enumerate(model.fit(X, y, weight).estimators_):
        drawn = np.repeat(np.arange(len(y)), model.bootstraps_.counts(number))
        bootstrap = Rows.of(X.iloc[drawn], y[drawn])
        for node, rows, children in nodes_with_rows(member, X.iloc[drawn], bootstrap):
            if not children:
                assert cart.fit(rows).question is None
                continue
            best = np.full(X.shape[1], -np.inf)
            for question in cart.questions(rows):
                found = gain(rows, split(rows, question), gini)
                best[question.feature] = max(best[question.feature], found)
            reached = gain(rows, children, gini)
            assert reached == pytest.approx(best[node["feature"]], abs=1e-9)
            assert (best <= reached + 1e-9).sum() >= (max_features or X.shape[1])


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("classes", "rate", "max_depth"), [(2, 1, 1), (3, 0.5, 1), (4, 1, 2)])
def test_adaboost_has_the_same_trees_votes_and_predictions(classes, rate, max_depth, seed):
    X, y, weight = random_table(seed, classes)
    model = explorer.AdaBoostClassifier(
        n_estimators=ROUNDS, learning_rate=rate, max_depth=max_depth
    ).fit(X, y, weight)
    trees, votes = adaboost.fit(Rows.of(X, y, weight), ROUNDS, rate, max_depth)
    assert votes == pytest.approx(model.estimator_weights_)
    both = pd.concat([X, new_rows(seed)])
    for tree, member in zip(trees, model.estimators_, strict=True):
        assert leaves_of(tree, both) == groups(member.apply(both))
    assert list(forest.vote(trees, both, votes)) == list(model.predict(both))


def test_adaboost_ends_after_a_perfect_tree_and_before_a_useless_one():
    X, easy, xor = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 1, 1], [0, 1, 1, 0]
    model = explorer.AdaBoostClassifier().fit(X, easy)
    assert adaboost.fit(Rows.of(X, easy))[1] == list(model.estimator_weights_) == [1]
    assert adaboost.fit(Rows.of(X, xor)) == ([], [])


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("penalty", [0, 1, 20])
@pytest.mark.parametrize("classes", [0, 2])
def test_gradient_boosting_has_the_same_scores_after_every_round(classes, penalty, seed):
    X, y, weight = random_table(seed, classes)
    kind = explorer.BoostingClassifier if classes else explorer.BoostingRegressor
    model = kind(n_estimators=4, learning_rate=0.5, l2_regularization=penalty).fit(X, y, weight)
    rows = Rows.of(X, y, weight)
    terms = gradient_boosting.fit(rows, 4, 0.5, log_loss=classes == 2, penalty=penalty)
    both = pd.concat([X, new_rows(seed)])
    for done in range(1, 5):
        if classes:
            no, yes = model.first(done).predict_proba(both).T
            expected = np.log(yes / no)
        else:
            expected = model.first(done).predict(both)
        assert gradient_boosting.scores(terms[: done + 1], both) == pytest.approx(expected)
