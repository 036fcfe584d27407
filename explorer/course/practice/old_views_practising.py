"""One practice question on the stage. The link holds the answers, and the tab the score."""

from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.course.practice import marking
from explorer.course.practice import old_figures_drawing as drawing
from explorer.course.practice.exercise import Amount, Exercise, Part, Pick
from explorer.course.practice.marking import Mark, Outcome
from explorer.course.practice.old_figures_view import View
from explorer.course.practice.pictures import Picture, Plot
from explorer.course.practice.score import Score
from explorer.course.practice.topics import LAST_SEED, MIXED, TOPICS, Number, exercise
from explorer.hosts.streamlit import tab
from explorer.markup import bold, plain
from explorer.ui import link, presenting, stage, widgets
from explorer.ui.stage import Click, Panel

ANSWERS = ("answer", "answer2", "answer3")
HELPS = ("", "hint", "solution")
OF_QUESTION = ("help", *ANSWERS)


def score() -> Score:
    return tab.get("score", Score())


def keep(new: Score) -> None:
    tab.put("score", new)


def choose(header: DeltaGenerator) -> tuple[str, int]:
    """The topic, which may be mixed, and the seed."""
    titles = {MIXED: "All topics in turn"} | {name: t.title for name, t in TOPICS.items()}
    with header.container(horizontal=True, width="content", gap="small", key="practice-choice"):
        topic = widgets.select("Topic", "topic", titles, MIXED, resets=OF_QUESTION, width=290)
        seed = widgets.stepper("Question", "seed", 1, LAST_SEED, 1, resets=OF_QUESTION, width=150)
        _transport(topic, seed)
    return topic, seed


def _transport(topic: str, seed: int) -> None:
    """A question a step. While presenting, its hint and solution are steps too, for a clicker."""
    helps = HELPS if presenting.is_on() else HELPS[:1]

    def go(step: int) -> None:
        before, reached = divmod(step, len(helps))
        if before + 1 != seed:
            link.write(**dict.fromkeys(OF_QUESTION), seed=before + 1)
        show_help(Number.of(topic, before + 1), helps[reached])

    step = (seed - 1) * len(helps) + helps.index(link.choice("help", helps, ""))
    stage.transport("Step", step, LAST_SEED * len(helps) - 1, go, group=len(helps))


def show_help(number: Number, level: str) -> None:
    link.write(help=level or None)
    if level == "solution":
        keep(score().after_solution(number))


@dataclass(frozen=True)
class Attempt:
    """A question, and what the link says has been done about it."""

    number: Number

    @property
    def exercise(self) -> Exercise:
        return exercise(self.number)

    @property
    def answers(self) -> list[str]:
        return [link.text(name) for name in ANSWERS[: len(self.exercise.parts)]]

    @property
    def marks(self) -> list[Mark]:
        return marking.mark_all(self.exercise, self.answers)

    @property
    def help(self) -> str:
        """A right answer opens the solution."""
        is_right = marking.overall(self.marks) == Outcome.RIGHT
        return "solution" if is_right else link.choice("help", HELPS, "")

    def key(self, part: int) -> str:
        return f"practice.{self.number.query}.{part}"

    def submit(self) -> None:
        if link.text("help") == "solution":  # a link can open on it
            keep(score().after_solution(self.number))
        typed = (st.session_state[self.key(i)] for i in range(len(self.exercise.parts)))
        link.write(**{name: text or None for name, text in zip(ANSWERS, typed, strict=False)})
        keep(score().after_answer(self.number, marking.overall(self.marks)))

    def clicked(self, picture: Picture, click: Click) -> None:
        option = click.item
        if isinstance(picture, Plot) and click.x is not None and click.y is not None:
            option = picture.nearest_cut(click.x, click.y)
        if option is not None:
            st.session_state[self.key(0)] = str(int(option) + 1)
            self.submit()


def pictures(attempt: Attempt) -> None:
    part, panels = attempt.exercise.parts[0], []
    for name, picture in zip(("picture", "second"), attempt.exercise.pictures, strict=False):
        view = View(stage.size(name), solved=attempt.help == "solution")
        on_click = None
        if isinstance(part, Pick) and drawing.takes_clicks(picture):
            view = view._replace(chosen=marking.read_pick(part, attempt.answers[0]), best=part.best)
            on_click = partial(attempt.clicked, picture)
        figure, note = drawing.draw(picture, view), "click to answer" if on_click else ""
        legend = drawing.legend(picture)
        panels.append(
            Panel(name, picture.title, figure, note, on_click, legend, picture.description)
        )
    stage.show('"picture second" 1fr / 5fr 6fr' if panels[1:] else '"picture" 1fr / 1fr', *panels)


def answer_box(attempt: Attempt) -> None:
    asked = attempt.exercise
    with st.form("practice", border=False):
        with st.container(horizontal=True, gap="small", vertical_alignment="bottom"):
            for i, (part, text) in enumerate(zip(asked.parts, attempt.answers, strict=True)):
                _field(part, attempt.key(i), text)
        with stage.toolbar():
            st.form_submit_button("Check", type="primary", on_click=link.act(attempt.submit))
            # A button each, so that a double click on the first cannot give the answer away.
            for label, level in (("Hint", "hint"), ("Solution", "solution")):
                st.form_submit_button(
                    label,
                    on_click=link.act(show_help),
                    args=(attempt.number, level),
                    disabled=HELPS.index(attempt.help) >= HELPS.index(level),
                )
            st.link_button("Open the lesson", asked.lesson, help="In a new tab.")
        st.html(f'<div class="feedback" role="status">{_feedback(attempt)}</div>')


def _field(part: Part, key: str, text: str) -> None:
    if isinstance(part, Amount):
        st.session_state.setdefault(key, text[: marking.LONGEST])
        st.text_input(part.label, key=key, autocomplete="off")
        return
    titles = {str(i): option.title for i, option in enumerate(part.options, 1)}
    st.session_state.setdefault(key, text if text in titles else None)
    st.radio(part.label, titles, None, titles.__getitem__, key=key, horizontal=True)


def _feedback(attempt: Attempt) -> str:
    asked, lines = attempt.exercise, []
    if any(attempt.answers):
        for part, (outcome, remark) in zip(asked.parts, attempt.marks, strict=True):
            which = f"{plain(part.label)}: " if asked.parts[1:] else ""
            said = f"{which}{bold(outcome.value)} {plain(remark)}"
            lines.append(f'<p class="mark {outcome.name.lower()}">{said}</p>')
    if attempt.help == "solution":
        return "".join([*lines, *(f"<div>{line}</div>" for line in asked.solution)])
    if attempt.help == "hint":
        lines.append(f"<p>{bold('Hint.')} {asked.hint}</p>")
    if any(isinstance(part, Amount) for part in asked.parts):
        lines.append(f'<p class="quiet">{marking.FORMS}</p>')
    return "".join(lines)
