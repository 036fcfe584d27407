import pytest

CUT_OFF = """() => [...document.querySelectorAll('[data-panel] .body')].flatMap(body => {
  const room = body.getBoundingClientRect()
  const labels = body.querySelectorAll('.xtick text, .ytick text, .xtitle')
  return [...labels].filter(label => {
    const box = label.getBoundingClientRect()
    return box.bottom > room.bottom + 3 || box.top < room.top - 3
  }).map(label => `${body.closest('[data-panel]').dataset.panel}: ${label.textContent}`)
})"""

LESSONS = {
    "impurity": ["Two splits", "Why they differ"],
    "grow": [],
    "partitions": ["One point", "Rotate", "Instability"],
    "pruning": ["Validate", "By hand", "Stop early"],
    "regression": ["Lines", "Same loss", "Bias and variance"],
    "forest": ["Variety"],
    "boosting": ["Gradient", "Rates", "Effects"],
    "histogram": ["Categories", "Leaf-wise", "Timing"],
    "compare": ["Rules"],
}


@pytest.mark.parametrize("path", LESSONS)
def test_no_axis_label_is_cut_off_on_a_projector(visit, path):
    visitor = visit(path)
    assert visitor.page.locator("[data-panel] .xtick").count()
    assert visitor.page.evaluate(CUT_OFF) == []
    for lesson in LESSONS[path]:
        visitor.press(lesson)
        visitor.settle()
        assert visitor.page.evaluate(CUT_OFF) == [], lesson
