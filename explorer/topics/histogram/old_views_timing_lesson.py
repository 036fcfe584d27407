"""The Histogram lesson that times three models. Each step of the transport asks for more rows."""

from functools import partial

from streamlit.delta_generator import DeltaGenerator

from explorer.charts.legends import line_key
from explorer.data.dataset import Dataset
from explorer.fitted.scoring import error_name
from explorer.formats import count, number
from explorer.markup import capital
from explorer.topics.histogram import old_figures_races as races
from explorer.topics.histogram import old_lessons_histogram as words
from explorer.topics.histogram.old_lessons_histogram_scripts import timing_script
from explorer.topics.histogram.old_studies_timing import (
    MODELS,
    SIZES,
    Heat,
    cuts_to_try,
    heat,
    sizes,
)
from explorer.ui import cached, link, sources, stage, widgets
from explorer.ui.saving import Shown
from explorer.ui.sources import Choice
from explorer.ui.stage import Panel
from explorer.ui.views import ensemble_panels


def by_time(data: Dataset, choice: Choice, header: DeltaGenerator) -> Shown:
    """A generator makes as many rows as are wanted. A table gives samples of those that it has."""
    ladder = sizes(SIZES[-1] if choice.rows else len(data.y))

    def with_rows(rows: int) -> Dataset:
        if choice.rows:
            return sources.dataset(choice._replace(rows=rows, hold_out=bool(len(data.test))))
        return cached.about(data, ("sample", rows), lambda: data.at_most(rows))

    run, heats = link.whole("run", 0, 999_999, 0), list[Heat]()
    done = link.whole("step", 0, len(ladder), 0) == len(ladder)
    asked = {"step": len(ladder), "run": run + done or None}
    with header:
        widgets.setting_button("Time again" if done else "Time every size", asked)
    step = ensemble_panels.chosen_round(header, "Size", len(ladder), 0)
    for rows in ladder[:step]:
        models, sample = tuple(heats[-1].timings) if heats else MODELS, with_rows(rows)
        doing = f"Timing {count(len(sample.train), 'row')}"
        heats.append(cached.about(sample, (models, run), partial(heat, sample, models), doing))

    stage.say(*words.describe_timing(heats))
    if heats:
        share = len(data.train) / len(data.y)
        planned = [each.rows for each in heats] + [round(rows * share) for rows in ladder[step:]]
        _show_times(data, heats, planned, "" if choice.rows else "on samples of this table")
    else:
        _show_work(data, [*map(with_rows, ladder)])
    return Shown(timing_script(with_rows(ladder[max(step - 1, 0)])), {})


def _show_work(data: Dataset, samples: list[Dataset]) -> None:
    """What can be counted before anything is timed, for a class to guess the times from."""
    cuts = {len(s.train): cached.about(s, "cuts", partial(cuts_to_try, s)) for s in samples}
    bars, note = races.cut_bars(cuts, stage.size("cuts")), "at most, over all features"
    stage.show(
        '"cuts models" 1fr / 3fr 2fr',
        Panel("cuts", "Cuts to try at the root", bars, note),
        Panel("models", "The models", words.timing_table(data, []), "not timed yet"),
    )


def _show_times(data: Dataset, heats: list[Heat], planned: list[int], note: str) -> None:
    times = races.time_curves(heats, planned, stage.size("times"))
    about, key = " ".join(map(_described, heats)), line_key(races.MODEL_LOOKS)
    panels = [
        Panel("times", "Time to fit", times, note, key=key, description=about),
        Panel("models", f"On {count(heats[-1].rows, 'row')}", words.timing_table(data, heats)),
    ]
    if heats[0].timings and len(data.test):
        errors = races.error_by_rows(heats, planned, data.is_regression, stage.size("errors"))
        about = "Each model's error against the number of rows. The table gives the latest."
        panels.append(Panel("errors", capital(error_name(data, "test")), errors, description=about))
    stage.show('"times models" auto "times errors" 1fr / 3fr 2fr', *panels)


def _described(each: Heat) -> str:
    times = (f"{model} {number(t.seconds, 2)} seconds" for model, t in each.timings.items())
    return f"On {count(each.rows, 'row')}: {', '.join(times) or 'none finished'}."
