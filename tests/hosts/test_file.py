import base64
import gzip
import json
import re
import subprocess
import sys
import tomllib
from html import unescape
from pathlib import Path

import plotly.graph_objects as go
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.charts.style import THEME, Size
from explorer.hosts import file, player
from explorer.hosts.file import packing, screens, steps
from explorer.views.actions import Effect
from explorer.views.blocks import Panel, Stage, Transport
from explorer.views.link import Link

WIDE, NARROW = 0, -1


def unpooled(text):
    pool = json.loads(text)

    def whole(value):
        if isinstance(value, dict) and "#" in value:
            return whole(pool["parts"][str(value["#"])])
        if isinstance(value, dict):
            return {name: whole(item) for name, item in value.items()}
        return [*map(whole, value)] if isinstance(value, list) else value

    return whole(pool["whole"])


def packed(document, name):
    return gzip.decompress(base64.b64decode(re.search(f'id="{name}">(.*?)<', document)[1]))


def content_of(link, data=None):
    return unpooled(packed(file.html(explorer.render(link, data)), "content"))


def panels(scene):
    return {panel["name"]: panel for panel in scene["stage"]["panels"]}


def counting(step, last, stride=1):
    return Transport("Step", step, last, lambda new: {"step": new}, stride)


def gathered(transport):
    return steps.gather(Link("page", {"own": "yes"}), transport, lambda link: link.text("step"))


def test_a_file_holds_every_step_with_the_sentences_of_its_link():
    content = content_of("grow?depth=2&step=1")
    assert content["transport"]["numbers"] == [0, 1, 2, 3]
    assert content["transport"]["step"] == 1
    assert content["limit"] == ""
    for step, scenes in enumerate(content["steps"]):
        said = list(explorer.render(f"grow?depth=2&step={step}").say)
        assert [scene["say"] for scene in scenes] == [said, said]


def test_only_the_own_step_keeps_the_node_in_focus():
    link = "grow?depth=2&step=2&node=root"
    focused, plain = content_of(link)["steps"], content_of("grow?depth=2")["steps"]
    assert focused[2][WIDE]["say"] == list(explorer.render(link).say) != plain[2][WIDE]["say"]
    assert focused[3] == plain[3]


def test_a_tree_is_laid_out_for_each_screen():
    for scene, screen in zip(content_of("grow?depth=3")["steps"][-1], [1200, 360], strict=True):
        tree = panels(scene)["tree"]
        assert 0.45 * screen < tree["size"][0] < screen
        assert tree["figure"]["layout"]["xaxis"]["range"][1] <= tree["size"][0]


def test_a_figure_gets_its_share_of_the_grid_less_its_heading():
    charts = [Panel(name, "Title", {}) for name in "abc"]
    stage = Stage('"a b d" 3fr "a c d" 1fr / 2fr 1fr 10rem', [*charts, Panel("d", "", "words")])
    sizes = screens.figure_sizes(stage, screens.PROJECTOR, Size(900 + 160 + 2 * 24, 480 + 6))
    assert sizes == {"a": (600, 486 - 24), "b": (300, 360 - 24), "c": (300, 120 - 24)}


@pytest.mark.parametrize("grid", ['"a b"', '"a b" auto / minmax(0, 1fr) auto'])
def test_a_grid_that_gives_no_lengths_is_shared_equally(grid):
    stage = Stage(grid, [Panel(name, "", {}) for name in "ab"])
    sizes = screens.figure_sizes(stage, screens.PROJECTOR, Size(800 + 24, 500))
    assert sizes == {"a": (400, 500), "b": (400, 500)}


def test_nothing_invites_a_click():
    link = "grow?turn=true&step=0"
    assert "Click" in explorer.render(link).text
    assert "click" in explorer.render("grow?step=19").panels[0].note
    for scene in (scene for scenes in content_of(link)["steps"] for scene in scenes):
        notes = [panel["note"] for panel in panels(scene).values()]
        assert "click" not in " ".join([*scene["say"], *notes]).lower()
        assert not any(panel.get("clickable") for panel in panels(scene).values())


def test_a_column_called_click_is_not_taken_for_an_instruction():
    frame = {"Click rate. Click depth.": [1.0, 2.0, 3.0, 4.0], "y": [*"aabb"]}
    data = explorer.make_dataset(frame, "y", leave_out=[])
    assert "Click rate. Click depth." in content_of("grow", data)["steps"][1][WIDE]["say"][0]


def test_a_tour_stop_has_its_question_its_takeaway_and_the_paging_keys():
    document = file.html(explorer.render("tour?stop=rules&beat=2"))
    content = unpooled(packed(document, "content"))
    assert "<h1>How would you write this tree as code?</h1>" in document
    own = content["steps"][content["transport"]["step"]][WIDE]
    assert "Each split is an if/else" in own["say"][-1]
    assert not content["transport"]["touring"]


def test_the_key_settings_are_named():
    scene = content_of("grow?data=iris&algorithm=id3&depth=1")["steps"][0][WIDE]
    assert scene["settings"][0] == "Data: Iris"
    assert scene["settings"][1].startswith("Algorithm: ID3")


def test_a_view_with_no_transport_is_one_step():
    content = content_of("data?source=draw&points=A2020B8080")
    assert (len(content["steps"]), content["transport"], content["limit"]) == (1, None, "")
    assert panels(content["steps"][0][WIDE])["pad"]["title"] == ""  # and not "Click or drag"


def test_a_presented_question_has_its_options_and_then_its_hint(monkeypatch):
    monkeypatch.setattr(steps, "MOST_STEPS", 3)
    content = content_of("practice?present=true&seed=4")
    assert content["transport"]["numbers"] == [8, 9, 10]
    before, question, hint = (scenes[WIDE]["aside"] for scenes in content["steps"])
    assert ["Hint." in aside for aside in (before, question, hint)] == [False, False, True]
    assert "<li>soil</li>" in question
    assert "steps 8 to 10 of" in content["limit"]


def test_a_long_transport_is_cut_to_the_steps_around_its_own_and_says_so():
    transport = counting(5000, 999_999)
    held = [*gathered(transport)]
    assert held == [*range(4900, 5101)]
    told = "This file holds steps 4,900 to 5,100 of 999,999. A file takes at most 201."
    assert steps.limit(transport, held) == told
    assert [*gathered(counting(1, 999_999))] == [*range(201)]


def test_no_step_is_begun_once_the_time_is_up(monkeypatch):
    monkeypatch.setattr(steps, "MOST_SECONDS", 0)
    transport = counting(2, 5)
    assert [*gathered(transport)] == [2]
    assert "not ready within 0 seconds" in steps.limit(transport, [2])


def test_a_stride_is_followed_and_an_own_step_between_two_is_kept():
    assert gathered(counting(7, 15, stride=5)) == {0: "0", 5: "5", 7: "", 10: "10", 15: "15"}


def test_a_step_may_be_a_function_of_the_state():
    def act(step):
        return lambda now: Effect({"step": f"{now.link.text('own')} {step}"})

    assert gathered(Transport("Step", 0, 1, act))[1] == "yes 1"


LEAVES = st.none() | st.integers() | st.text(max_size=60)
VALUES = st.recursive(
    LEAVES, lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from("abc"), inner)
)


@given(VALUES)
def test_pooling_loses_nothing(value):
    assert unpooled(packing.pooled([value, value])) == [value, value]


def test_what_repeats_is_stored_once():
    points = [*range(1000, 1100)]
    assert packing.pooled([{"step": step, "x": points} for step in range(9)]).count("1099") == 1


def test_a_file_has_the_very_scripts_of_the_player():
    scripts = json.loads(packed(file.html(explorer.render("grow?depth=1")), "scripts"))
    for name in ("chart.js", "panels.js", "transport.js"):
        source = (player.FILES / name).read_text("utf-8")
        assert scripts[name] == source.replace('"./', '"')


def test_a_notebook_gets_one_step_in_a_frame_of_its_own():
    view = explorer.render("grow?step=2")
    frame = re.fullmatch(r'<iframe ([^<>]*) srcdoc="([^"<>]*)"></iframe>', view._repr_html_())
    assert 'sandbox="allow-scripts allow-downloads"' in frame[1]
    content = unpooled(packed(unescape(frame[2]), "content"))
    assert [scenes[NARROW]["say"] for scenes in content["steps"]] == [list(view.say)]
    assert content["transport"] is None


@pytest.mark.parametrize("name", ["tree", "space", "gains"])
def test_a_figure_stands_alone_in_the_light_theme(name):
    view = explorer.render("grow?step=2")
    figure = view.figures[name]
    assert isinstance(figure, go.Figure)
    assert "var(" not in figure.to_json()
    assert (figure.layout.width, figure.layout.height) == view.frame.visit.size(name)
    assert (figure.layout.paper_bgcolor, figure.layout.font.color) == ("#ffffff", "#1f2937")
    assert figure.layout.template.layout.plot_bgcolor is None


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_paper_and_ink_are_those_of_the_apps_frame(theme):
    config = Path(__file__).parents[2] / ".streamlit" / "config.toml"
    colours = tomllib.loads(config.read_text("utf-8"))["theme"][theme]
    assert getattr(THEME["--paper"], theme) == colours["backgroundColor"]
    assert getattr(THEME["--ink"], theme) == colours["textColor"]


def test_saving_does_not_import_streamlit(tmp_path):
    script = "import explorer, sys; explorer.render('grow?depth=1').save(sys.argv[1]); "
    script += "assert 'streamlit' not in sys.modules"
    subprocess.run([sys.executable, "-c", script, tmp_path / "grow.html"], check=True)
    assert (tmp_path / "grow.html").read_text("utf-8").startswith("<!doctype html>")
