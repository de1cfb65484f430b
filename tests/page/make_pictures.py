"""Remakes docs/images/ from real pages. docs/architecture.md gives the command."""
import io
import subprocess
import tempfile
from pathlib import Path

from browser import Browser
from PIL import Image
from selenium.webdriver.common.keys import Keys

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"


def save(browser: Browser, name: str) -> None:
    subprocess.run(["pngquant", "--speed", "1", "--strip", "--force", "--output", ROOT / "docs/images" / name, "-"],
                   input=browser.driver.get_screenshot_as_png(), check=True)


def film_street(folder: Path, browser: Browser) -> None:
    """From when the first cartons stir until the house is empty, at the speed of life."""
    page = folder / "street.html"
    subprocess.run([BUILD / "bin/example_street", BUILD / "examples/street.aero", "--html", page], check=True)
    browser.open(page)
    browser.run("""document.head.appendChild(document.createElement("style")).textContent =
                   `.stage { position: fixed; inset: 0 auto auto 0; width: 704px; height: 340px; z-index: 1 }
                    .stage > :not(canvas) { display: none }`""")
    browser.one(".stage canvas").send_keys("++", Keys.SHIFT, Keys.DOWN, Keys.DOWN, Keys.RIGHT, Keys.RIGHT)
    browser.run("document.activeElement.blur()")
    frames = []
    for frame in range(96):
        browser.set("Time", 6.8 + 0.06 * frame)
        frames.append(Image.open(io.BytesIO(browser.one(".stage canvas").screenshot_as_png)).convert("RGB"))
    # With one palette and no dithering, a frame holds only what has moved.
    palette = frames[70].quantize(48, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(ROOT / "docs/images/street.gif", save_all=True, append_images=rest, duration=60, loop=0)


def main(folder: Path, browser: Browser) -> None:
    bodies, tornado = folder / "samples.html", folder / "tornado.html"
    subprocess.run([BUILD / "bin/aerobake", "bake", ROOT / "sample_assets", "-o", folder / "samples.aero",
                    "--html", bodies], check=True)
    browser.open(bodies, "bodies/shuttlecock")
    browser.set("Heading", 85)
    browser.set("Elevation", 10)
    browser.set("Mass", 0.005)
    save(browser, "body.png")

    browser.open(bodies, "sandbox/chair")
    browser.click(".choice button", "Stand")
    browser.set("Wind", 20)
    browser.click("label.toggle", "Put up a wall")
    browser.click(".timeline button", "Step")
    save(browser, "sandbox.png")

    subprocess.run([BUILD / "bin/example_tornado", BUILD / "examples/tornado.aero", "--html", tornado], check=True)
    browser.open(tornado)
    browser.set("Time", 21)
    save(browser, "tornado.png")


if __name__ == "__main__":
    chromium = Browser(size=(1280, 760), scale=1.25)
    try:
        with tempfile.TemporaryDirectory(dir=BUILD) as scratch:
            main(Path(scratch), chromium)
            film_street(Path(scratch), chromium)
    finally:
        chromium.close()
