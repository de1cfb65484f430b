"""Headless Chromium, with the few moves that a reader of a report page makes."""
import json
import os
import shutil
from pathlib import Path
from typing import Any

from selenium.webdriver import ActionChains, Chrome, ChromeOptions
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.ui import WebDriverWait

FLAGS = ["--headless", "--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--disable-dev-shm-usage", "--force-prefers-reduced-motion"]


def program(*names: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return found
    raise RuntimeError(f"{names[0]} is not on PATH; run scripts/install_packages.sh browser")


class Browser:
    def __init__(self, *flags: str, size: tuple[int, int] = (1366, 768), scale: float = 1) -> None:
        options = ChromeOptions()
        options.binary_location = program("chromium", "chromium-browser", "google-chrome")
        for flag in [*FLAGS, *flags, *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver = Chrome(service=Service(program("chromedriver")), options=options)
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                    {"width": size[0], "height": size[1], "deviceScaleFactor": scale, "mobile": False})
        self.opened: set[str] = set()

    def close(self) -> None:
        self.driver.quit()

    def open(self, page: Path, place: str = "") -> None:
        self.opened.add(page.resolve().as_uri())
        self.driver.get("about:blank")
        self.driver.get(f"{page.resolve().as_uri()}#{place}")
        self.settle()

    def settle(self) -> None:
        """Waits until the view has opened and has been drawn."""
        two_frames = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        self.driver.execute_async_script(two_frames)
        WebDriverWait(self.driver, 120, 0.02).until(lambda _: self.all("main[aria-busy=false]"))
        self.driver.execute_async_script(two_frames)

    def run(self, script: str, *arguments: Any) -> Any:
        return self.driver.execute_script(script, *arguments)

    def one(self, selector: str) -> WebElement:
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector: str) -> list[WebElement]:
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        return list(self.run("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector))

    def facts(self) -> dict[str, str]:
        return dict(zip(self.texts("dt"), self.texts("dd")))

    def click(self, selector: str, text: str) -> None:
        self.all(selector)[self.texts(selector).index(text)].click()
        self.settle()

    def set(self, label: str, value: object) -> None:
        """Gives a value to the input or the menu with this label."""
        self.run("""const [input, value] = arguments; input.value = value;
                    input.dispatchEvent(new Event(input.tagName === "SELECT" ? "change" : "input"));""",
                 self.one(f'[aria-label="{label}"]'), str(value))
        self.settle()

    def drag(self, selector: str, right: int, down: int) -> None:
        ActionChains(self.driver, duration=0).drag_and_drop_by_offset(self.one(selector), right, down).perform()
        self.settle()

    def complaints(self) -> list[str]:
        """The console's errors and warnings, and all requests beyond the page itself, since the last call."""
        found = [entry["message"] for entry in self.driver.get_log("browser")
                 if entry["level"] == "SEVERE" or (entry["level"] == "WARNING" and entry["source"] == "console-api")
                 or "GL_INVALID" in entry["message"] or "WebGL: INVALID" in entry["message"]]
        for entry in self.driver.get_log("performance"):
            event = json.loads(entry["message"])["message"]
            if event["method"] == "Network.requestWillBeSent":
                url = event["params"]["request"]["url"]
                if url not in self.opened and not url.startswith("data:"):
                    found.append(f"request for {url}")
        return found
