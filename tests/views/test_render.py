import subprocess
import sys

import pandas as pd
import pytest

import explorer
from explorer.views.link import Link

WITHOUT_STREAMLIT = """
import sys
sys.modules["streamlit"] = None
import explorer
from explorer.site import every_view

links = [*every_view(), "tour?stop=cart"]
assert all(explorer.render(link).text for link in links)
explorer.render("grow?data=weather").save(sys.argv[1])
print(len(links))
"""


def test_every_view_renders_with_streamlit_unimportable(tmp_path):
    command = [sys.executable, "-c", WITHOUT_STREAMLIT, tmp_path / "grow.html"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert not done.returncode, done.stderr
    assert int(done.stdout) > 40
    assert (tmp_path / "grow.html").exists()


@pytest.mark.parametrize(
    "link", ["grow?data=weather", "/grow?data=weather", "http://127.0.0.1:8501/a/grow?data=weather"]
)
def test_a_view_has_its_question_sentences_and_figures(link):
    view = explorer.render(link)
    question, _, arithmetic = view.text.splitlines()
    assert isinstance(view, explorer.View)
    assert question == "Which split should the tree make next?"
    assert arithmetic.endswith("= 0.247 bits")  # Quinlan's gain for outlook
    assert list(view.figures) == ["tree", "space", "gains"]


def test_data_from_python_is_used_as_it_is_split_whatever_the_link_names():
    frame = pd.DataFrame({"<size>": [i % 20 for i in range(40)], "y": ["a"] * 10 + ["b"] * 10 * 3})
    data = explorer.make_dataset(frame, hold_out=False)
    assert "these 40 rows, <size> ≤ 9.5" in explorer.render("grow?data=iris", data).text
    assert "8 of the 40 are held out" in explorer.render("compare", data).text
    assert "needs a number" in explorer.render("regression?lesson=lines", data).text


def test_a_wrong_page_or_data_gets_a_clear_error():
    with pytest.raises(ValueError, match="no page 'grwo'"):
        explorer.render("grwo")
    with pytest.raises(TypeError, match="make_dataset"):
        explorer.render("grow", pd.DataFrame({"a": [1]}))


def test_a_link_is_written_as_it_is_read():
    link = Link("grow").changed({"turn": True, "node": (0, 1), "alpha": 0.5, "step": None})
    assert str(link) == "grow?turn=true&node=0-1&alpha=0.5"
    assert Link.parse(str(link)) == link
    assert (link.flag("turn"), link.wholes("node"), link.number("alpha", 1, 2, 0)) == (
        True,
        (0, 1),
        1,
    )
