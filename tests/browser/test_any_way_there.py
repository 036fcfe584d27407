"""What is on screen depends on the link alone, and never on the way there.

Each lesson gets a seeded walk of steps, clicks and changes of setting. WALKS=5 gives it five.
"""

import os
from random import Random

import pytest

from tests.pages.views import LESSONS

ACTS = 7
ON_SCREEN = """() => {
  const edge = ({style}) => parseFloat(style.strokeWidth) ? style.stroke + style.strokeWidth : ""
  const marks = plot => [...plot.querySelectorAll("svg :is(path, text, image)")]
    .filter(mark => !mark.closest(".hoverlayer, .draglayer, .zoomlayer, defs"))
    .filter(mark => mark.getAttribute("d") !== "M0,0")
    .map(mark => ["d", "href", "transform", "x", "y"].map(name => mark.getAttribute(name))
      .concat(mark.textContent, mark.style.fill, edge(mark)).join())
  const panels = [...document.querySelectorAll(".st-key-stage-stage [data-panel]")].map(panel => {
    const plot = panel.querySelector(".js-plotly-plot")
    return [panel.dataset.panel, plot ? marks(plot).sort() : panel.innerText]
  })
  const words = document.querySelectorAll("h1, .say, .notice, .verdict, output, .stage h2")
  return {words: [...words].map(line => line.textContent), ...Object.fromEntries(panels)}
}"""
SETTINGS = "[data-testid=stMain] :is([data-testid=stButtonGroup] button, .stCheckbox label)"


def step(visitor, random):
    key = random.choice(["PageUp", "PageUp", "PageDown"])
    for _ in range(random.randint(1, 3)):
        visitor.page.keyboard.press(key)


def click(visitor, random):
    if plots := visitor.page.locator(".st-key-stage-stage .plot.clickable").all():
        box = random.choice(plots).bounding_box()
        x, y = (random.uniform(0.2, 0.9) * box[side] for side in ("width", "height"))
        visitor.page.mouse.click(box["x"] + x, box["y"] + y)


def change_a_setting(visitor, random):
    """One beside the charts, which may be the lesson, or a slider in the sidebar."""
    sidebar = visitor.page.get_by_test_id("stSidebar")
    beside = visitor.page.locator(SETTINGS).filter(visible=True).all()
    sliders = sidebar.get_by_role("slider").all()
    if sliders and (not beside or random.random() < 0.5):
        random.choice(sliders).press(random.choice(["ArrowLeft", "ArrowRight"]))
    elif beside:
        random.choice(beside).click()


def change_the_data(visitor, random):
    if visitor.page.get_by_role("combobox", name="Data").count():
        visitor.choose("Data", random.choice(["Iris", "Kink", "Weather", "Blobs", "Penguins"]))


def on_screen(visitor):
    visitor.page.mouse.move(0, 0)
    visitor.settle()
    return visitor.page.evaluate(ON_SCREEN)


def with_sidebar(visitor):
    if visitor.page.get_by_test_id("stExpandSidebarButton").count():
        visitor.open_sidebar()
    return visitor


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", "1"))))
@pytest.mark.parametrize("lesson", [*LESSONS, "grow?turn=true&step=4", "tour?stop=cart&beat=2"])
def test_a_random_walk_ends_on_what_its_link_shows(visit, lesson, seed):
    random, visitor = Random(f"{lesson} {seed}"), with_sidebar(visit(lesson))
    acts = random.choices([step, click, change_a_setting, change_the_data], [4, 3, 3, 1], k=ACTS)
    for act in [*acts, step]:
        act(visitor, random)
        visitor.settle()
    path = visitor.page.url.removeprefix(f"{visitor.url}/")
    walked, fresh = on_screen(visitor), on_screen(with_sidebar(visit(path)))
    assert walked["words"] == fresh["words"], path
    assert [name for name in walked | fresh if walked.get(name) != fresh.get(name)] == [], path


@pytest.mark.parametrize(
    ("path", "keys"),
    [
        ("grow?step=3", ["PageUp"] * 3),
        ("forest?data=wine", ["PageDown"] * 2),
        ("tour?stop=cross-validation&beat=2", ["PageDown"] * 4),
    ],
)
def test_a_smaller_tree_keeps_no_branch_or_region_of_a_larger_one(visit, path, keys):
    visitor = visit(path)
    for key in keys:
        visitor.page.keyboard.press(key)
        visitor.settle()
    fresh = visit(visitor.page.url.removeprefix(f"{visitor.url}/"))
    assert on_screen(visitor) == on_screen(fresh)
