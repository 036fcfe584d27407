"""The Pruning page's tabs that compare methods."""

import streamlit as st

from explorer.fitted.penalties import Penalty
from explorer.fitted.validation import Scheme
from explorer.topics.pruning.old_figures_pruning import shuffle_strips
from explorer.topics.pruning.old_lessons_pruning import methods_table
from explorer.topics.pruning.old_studies import choices_by_shuffle
from explorer.topics.pruning.old_studies_methods import Result, compare_methods
from explorer.topics.pruning.old_views_pruning_lessons import by_log_loss, validation_of
from explorer.topics.pruning.old_views_stopping_lesson import grid_of
from explorer.ui import cached, stage

SHUFFLES = 10


def methods(penalty: Penalty, scheme: Scheme, on_screen: Result) -> None:
    fit, log_loss = penalty.fit, by_log_loss(penalty.fit)
    study, grid = validation_of(penalty, scheme, log_loss), grid_of(fit, scheme)
    (holdout,) = validation_of(penalty, scheme._replace(name="holdout")).folds
    stopped = cached.tree(fit.data, grid.spec_at(grid.best))
    key = (fit.spec, penalty.kind, scheme, log_loss, "methods")
    results = cached.about(fit.data, key, lambda: compare_methods(study, holdout, grid, stopped))
    st.html(methods_table(fit, {"The tree on screen": on_screen} | results))


def reshuffling(penalty: Penalty, folds: int) -> None:
    fit = penalty.fit
    key = (fit.spec, penalty.kind, folds, "shuffles")
    choices = cached.about(
        fit.data, key, lambda: choices_by_shuffle(penalty, folds, SHUFFLES), "Reshuffling"
    )
    strips = shuffle_strips(choices, stage.size("strips"))
    note = f"one dot for each of {SHUFFLES} shuffles of the same rows"
    panel = stage.Panel("strips", "The size that each method chooses by error", strips, note)
    stage.show('"strips" 1fr / 1fr', panel, height=380, key="strips")
