"""Remakes docs/images/ from real pages. docs/architecture.md gives the command."""
import subprocess
import tempfile
from pathlib import Path

from browser import Browser

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"


def save(browser: Browser, name: str) -> None:
    subprocess.run(["pngquant", "--speed", "1", "--strip", "--force", "--output", ROOT / "docs/images" / name, "-"],
                   input=browser.driver.get_screenshot_as_png(), check=True)


def main(folder: Path, browser: Browser) -> None:
    bodies, tornado = folder / "samples.html", folder / "tornado.html"
    subprocess.run([BUILD / "bin/aerobake", "bake", ROOT / "sample_assets", "-o", folder / "samples.aero",
                    "--html", bodies], check=True)
    browser.open(bodies, "bodies/shuttlecock")
    browser.set("Heading", 85)
    browser.set("Elevation", 10)
    browser.set("Mass", 0.005)
    save(browser, "body.png")

    browser.open(bodies, "sandbox/wall")
    browser.click(".choice button", "Lay down")
    browser.set("Volume", "tornado.aero.toml")
    browser.set("Mass", 600)
    browser.run("for (let i = 0; i < 45; ++i) arguments[0].click()", browser.all(".timeline button")[1])
    browser.settle()
    save(browser, "debris.png")

    subprocess.run([BUILD / "bin/example_tornado", BUILD / "examples/tornado.aero", "--html", tornado], check=True)
    browser.open(tornado)
    browser.set("Time", 21)
    save(browser, "tornado.png")


if __name__ == "__main__":
    chromium = Browser(size=(1280, 760), scale=1.25)
    try:
        with tempfile.TemporaryDirectory(dir=BUILD) as scratch:
            main(Path(scratch), chromium)
    finally:
        chromium.close()
