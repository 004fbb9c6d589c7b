"""`make pictures`: renders static/img/pictures.svg as the PNG files that phones and chats need."""

import os
from io import BytesIO

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.programs import require_program
from tests.support.server import ROOT

FOLDER = ROOT / "static" / "img"
BOXES = """(parts) => parts.map((part) => [part.dataset.png, Object.fromEntries(
  ["x", "y", "width", "height"].map((side) => [side, part[side].baseVal.value]),
)])"""


def main():
    chromium = os.environ.get("CHROMIUM") or require_program("chromium", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 2000, "height": 4000})
        page.goto((FOLDER / "pictures.svg").as_uri())
        for name, box in page.eval_on_selector_all("[data-png]", BOXES):
            picture = Image.open(BytesIO(page.screenshot(clip=box, omit_background=True)))
            path = FOLDER / f"{name}.png"
            path.parent.mkdir(exist_ok=True)
            # A palette makes it a third of the size.
            picture.quantize(256).save(path, optimize=True)
            print(f"{path.relative_to(ROOT)}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
