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
