from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect


def test_a_model_is_chosen_by_click_or_by_key_and_stays_chosen(visit):
    visitor = visit("compare?data=moons&rows=100&folds=3")
    visitor.click_at("pruned", 0.5, 0.2)
    expect(visitor.sentence).to_contain_text("At 100 trees, Pruned tree")
    visitor.press("Scores")
    heading = visitor.page.locator("[data-panel=confusion] h2")
    expect(heading).to_contain_text("Pruned tree")
    line = visitor.page.locator("[data-panel=board] .buttons")
    box = line.get_by_label("Linear").bounding_box()
    visitor.page.mouse.click(box["x"] + 30, box["y"] + box["height"] / 2)
    expect(heading).to_contain_text("Linear")
    line.get_by_label("Bagging").press("Enter")
    expect(heading).to_contain_text("Bagging")


def test_a_thumbnail_has_its_points_over_its_ground(visit):
    plot = visit("compare?data=moons&rows=100").plot("forest")
    sources = plot.locator("image").evaluate_all("all => all.map(image => image.href.baseVal)")
    assert [source.split(";")[0] for source in sources] == ["data:image/png", "data:image/svg+xml"]


def exported_words(visitor, panel):
    """All the text in a chart's SVG file."""
    section = visitor.page.locator(f"[data-panel={panel}]")
    section.locator("summary").press("Enter")
    with visitor.page.expect_download() as download:
        section.get_by_text("Download SVG").press("Enter")
    texts = ElementTree.parse(download.value.path()).iterfind(".//{*}text")
    return " ".join("".join(text.itertext()) for text in texts)


@pytest.mark.parametrize(
    ("link", "panel", "shared"),
    [
        ("compare?data=iris", "forest", ["setosa", "across", "test error"]),
        ("compare?data=surface&rows=100", "forest", ["low in purple"]),
        ("partitions?lesson=instability&data=iris", "map0", ["setosa", "across"]),
        ("forest?lesson=features&data=iris", "alone", ["drawn per split", "out of bag"]),
    ],
)
def test_a_small_chart_exports_with_the_legend_that_it_shares(visit, link, panel, shared):
    words = exported_words(visit(link), panel)
    assert [phrase for phrase in shared if phrase not in words] == []


def test_the_error_curves_export_without_the_thumbnails_legend(visit):
    words = exported_words(visit("compare?data=iris"), "curves")
    assert "Forest" in words
    assert "setosa" not in words
