"""The README's animation and pictures, taken from the real app."""

import io

from PIL import Image

from benchmarks.browser import ROOT, Visitor, chromium, serve

FOLDER = ROOT / "docs" / "images"
GROWING = "grow?step=1"
STEPS = 5
FRAME_MS = 1800
PAGES = {
    "pruning": "pruning?lesson=validate",
    "forest": "forest?step=30",
    "boosting": "boosting?lesson=gradient&step=5",
    "compare": "compare",
}


def screenshot(visitor: Visitor) -> Image.Image:
    """The screen in 256 colours, which charts hardly show and which takes a third of the bytes."""
    screen = Image.open(io.BytesIO(visitor.page.screenshot())).convert("RGB")
    return screen.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)


def film_growth(visitor: Visitor) -> None:
    visitor.open(GROWING)
    frames = [screenshot(visitor)]
    for _ in range(STEPS):
        before = visitor.sentence.inner_text()
        visitor.page.keyboard.press("PageDown")
        visitor.sentence.filter(has_not_text=before).wait_for()
        visitor.settle()
        frames.append(screenshot(visitor))
    frames[0].save(FOLDER / "grow.gif", append_images=frames[1:], duration=FRAME_MS, loop=0)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with serve() as url, chromium() as browser:
        visitor = Visitor(browser, url)
        visitor.page.set_default_timeout(120_000)
        film_growth(visitor)
        for name, path in PAGES.items():
            visitor.open(path)
            screenshot(visitor).save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
