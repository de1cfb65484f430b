"""Opens this folder's page in Chromium, as Vite serves and as it builds it, with each of the two modules."""
import subprocess
import sys
from pathlib import Path

from browser import Browser
from selenium.webdriver.support.ui import WebDriverWait

CUBE_DRAG = 0.5 * 1.225 * 10**2 * 1.05

with subprocess.Popen(["node", "serve.mjs"], cwd=Path(__file__).parent, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                      text=True) as vite:
    assert vite.stdout
    development, built = vite.stdout.readline().split()
    browser = Browser()
    try:
        for address in (development, f"{development}?full", built, f"{built}?full"):
            browser.driver.get(address)
            shown = WebDriverWait(browser.driver, 120, 0.05).until(lambda _: browser.texts("pre")[0])
            if not shown[0].isdigit() or abs(float(shown) / CUBE_DRAG - 1) > 0.1:
                sys.exit(f"error: {address} should show a cube's drag, and shows: {shown}")
    finally:
        browser.close()
