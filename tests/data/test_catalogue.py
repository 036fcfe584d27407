import numpy as np
import pandas as pd
import pytest

from explorer import load_dataset
from explorer.data.catalogue import CATALOGUE
from explorer.data.dataset import Table, split_table

GENERATORS = [name for name, entry in CATALOGUE.items() if entry.rows]


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_split_is_80_20_in_every_class(name):
    data = load_dataset(name, hold_out=True)
    assert sorted([*data.train, *data.test]) == list(range(len(data.y)))
    assert len(data.test) == round(len(data.y) / 5)
    assert set(data.plane) <= set(data.X)
    for label in data.classes:
        assert abs((data.y_test == label).sum() - (data.y == label).sum() / 5) < 1


@pytest.mark.parametrize("name", GENERATORS)
def test_seed_size_and_noise_each_change_a_generator(name):
    def rows(**settings):
        data = load_dataset(name, **{"rows": 60, "noise": 0.1, **settings})
        return data.X_train.assign(target=data.y_train)

    assert rows().equals(rows())
    assert not rows().equals(rows(seed=1))
    assert not rows().equals(rows(noise=1))
    assert len(rows(rows=100)) == 80


def test_only_tiny_tables_train_on_everything_by_default():
    assert len(load_dataset("weather").train) == 14
    assert len(load_dataset("iris").train) == 120
    assert len(load_dataset("iris", hold_out=False).train) == 150


@pytest.mark.parametrize("name", ["singleton_class", "many_classes"])
def test_every_class_keeps_a_training_row(case, name):
    X, y = case(name)
    for seed in range(30):
        data = split_table(Table(X, y), key=name, seed=seed, hold_out=True)
        assert set(data.y_train) == set(y)
        assert len(data.test) == round(len(y) / 5)


def test_a_note_names_a_class_too_rare_to_test():
    table = Table(pd.DataFrame({"x": np.arange(41)}), pd.Series(["a", "b"] * 20 + ["rare"]))
    assert "rare" in split_table(table, key=0).notes[0]


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("pigeons", {}, "penguins"),
        ("iris", {"rows": 50}, "real table"),
        ("moons", {"rows": 10**9}, "rows"),
        ("moons", {"noise": -1}, "noise"),
        ("moons", {"seed": 0.5}, "seed"),
    ],
)
def test_bad_settings_name_their_cause(name, settings, cause):
    with pytest.raises(ValueError, match=cause):
        load_dataset(name, **settings)
