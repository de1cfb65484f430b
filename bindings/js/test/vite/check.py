"""Opens this folder's page in Chromium, as Vite serves and as it builds it, with each way to load a module."""
import subprocess
import sys
from itertools import product

from browser import Browser
from selenium.webdriver.support.ui import WebDriverWait

with subprocess.Popen(["node", "serve.mjs"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as vite:
    assert vite.stdout
    expected, development, built = vite.stdout.readline().split()
    browser = Browser()
    try:
        for server, way in product((development, built), ("default", "full", "url")):
            browser.driver.get(f"{server}?{way}")
            shown = WebDriverWait(browser.driver, 120, 0.05).until(lambda _: browser.texts("pre")[0])
            if shown != expected:
                sys.exit(f"error: {server}?{way} should show {expected}, as Node does, and shows: {shown}")
    finally:
        browser.close()
