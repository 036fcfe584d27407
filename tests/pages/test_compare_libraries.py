import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

import explorer
from explorer.topics.compare.libraries import encoder_for, missing_libraries, peers_of

BINNED = {"max_bins": 255, "max_depth": None, "max_leaf_nodes": 8, "min_samples_leaf": 5}
MODELS = [
    explorer.CartClassifier(max_depth=3),
    explorer.CartRegressor(max_depth=3),
    explorer.ForestClassifier(n_estimators=10, max_features=None, random_state=0),
    explorer.ForestRegressor(n_estimators=10, random_state=0),
    explorer.AdaBoostClassifier(n_estimators=10, max_depth=2, random_state=0),
    explorer.BoostingClassifier(n_estimators=10, learning_rate=0.5),
    explorer.BoostingRegressor(n_estimators=10, learning_rate=0.5),
    explorer.BoostingClassifier(n_estimators=10, learning_rate=0.5, **BINNED),
    explorer.BoostingRegressor(n_estimators=10, learning_rate=0.5, **BINNED),
]


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
def test_every_peer_learns_what_only_a_category_and_a_gap_tell(model):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "colour [a]": rng.choice(["red", "green", "blue", None], 600),
            'size "b"': np.where(rng.random(600) < 0.3, np.nan, rng.normal(size=600)),
            "day": pd.date_range("2020", periods=600),
            "empty": np.nan,
            "name": np.arange(600).astype(str),
        }
    )
    y = ((X["colour [a]"] == "green") | X['size "b"'].isna()).astype(int)
    for name, peer in peers_of(model).items():
        with threadpool_limits(1, "openmp"):
            fitted = make_pipeline(encoder_for(peer), peer).fit(X[:400], y[:400])
            assert fitted.score(X[400:], y[400:]) > 0.95, name


def test_only_histogram_boosting_has_three_peers_and_only_with_the_extra(monkeypatch):
    assert list(peers_of(MODELS[-1])) == ["scikit-learn", "LightGBM", "XGBoost"]
    assert list(peers_of(explorer.BoostingRegressor())) == ["scikit-learn"]
    for library in ("lightgbm", "xgboost"):
        monkeypatch.setitem(sys.modules, library, None)
    assert list(peers_of(MODELS[-1])) == ["scikit-learn"]
    assert missing_libraries() == ["LightGBM", "XGBoost"]
