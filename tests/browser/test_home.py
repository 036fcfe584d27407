from explorer.site import TOPICS


def test_every_card_fits_on_a_projector(visit):
    cards = visit("").page.locator("[class*=st-key-topic-]")
    boxes = [card.bounding_box() for card in cards.all()]
    assert len(boxes) == len(TOPICS)
    assert max(box["y"] + box["height"] for box in boxes) <= 720
