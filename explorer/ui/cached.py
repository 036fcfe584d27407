"""Results shared between reruns and visitors. None of them may be changed by its user."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import streamlit as st

from explorer.data.catalogue import load_dataset
from explorer.data.dataset import Dataset
from explorer.studies.contest import Contest
from explorer.studies.fitting import FittedTree, TreeSpec, fit_tree

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_IDENTITIES: dict[str | type, Callable[[Any], Any]] = {
    Dataset: lambda data: repr(data.key),
    TreeSpec: repr,
    FittedTree: lambda fit: repr((fit.data.key, fit.spec)),
}


def _shared(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    cache = st.cache_resource(max_entries=128, hash_funcs=_IDENTITIES, show_spinner=False)
    return cache(function)


@_shared
def dataset(
    name: str, seed: int, hold_out: bool | None, rows: int | None, noise: float | None
) -> Dataset:
    return load_dataset(name, seed=seed, hold_out=hold_out, rows=rows, noise=noise)


@_shared
def tree(data: Dataset, spec: TreeSpec) -> FittedTree:
    with st.spinner("Growing the tree"):
        return fit_tree(data, spec)


@_shared
def contest(fit: FittedTree, node: int) -> Contest:
    return Contest(fit, node)
