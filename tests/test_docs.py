import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from explorer.site import TOPICS, render

ROOT = Path(__file__).resolve().parents[1]
README = ROOT / "README.md"
DOCS = sorted((ROOT / "docs").glob("*.md"))


def examples(page):
    return re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)


def links(page):
    """The file and the anchor of each link or picture that stays in the repository."""
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("README.md", "predict Gentoo"),
        ("docs/python.md", "predict Gentoo"),
        ("docs/files.md", "kg"),
    ],
)
def test_the_examples_run(name, printed, capsys):
    scope = {}
    for example in examples(ROOT / name):
        exec(example, scope)
    assert printed in capsys.readouterr().out


@pytest.mark.parametrize("page", [README, *DOCS], ids=lambda page: page.name)
def test_every_link_resolves(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file)


def test_the_readme_leads_to_every_doc_and_picture():
    assert {*DOCS, *(ROOT / "docs" / "images").iterdir()} <= {file for file, _ in links(README)}


def test_the_example_lessons_draw(monkeypatch):
    tree, forest = examples(ROOT / "docs" / "architecture.md")
    exec(tree, vars(module := ModuleType("depth")))
    monkeypatch.setitem(sys.modules, "explorer.topics.grow.depth", module)
    monkeypatch.setitem(TOPICS, "grow", TOPICS["grow"]._replace(lesson_names=["splits", "depth"]))
    view = render("grow?lesson=depth&step=3")
    assert "At depth 3 the test error is" in view.text
    assert list(view.figures) == ["tree", "errors"]
    exec(forest + "LESSON = LESSON._replace(view=view)", vars(module))
    view = render("grow?lesson=depth&step=3")
    assert "At depth 8 the error is" in view.text
    assert list(view.figures) == ["chart"]
