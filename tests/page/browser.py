"""Headless Chromium, or Firefox if GECKODRIVER names that program, with the few moves that a page's reader makes."""
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Chrome, ChromeOptions, Firefox, FirefoxOptions
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.ui import WebDriverWait

FLAGS = ["--headless", "--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--disable-dev-shm-usage", "--force-prefers-reduced-motion"]
# Without names to look up, Firefox asks no server of its own.
PREFERENCES = {"ui.prefersReducedMotion": 1, "webgl.force-enabled": True, "network.dns.disabled": True,
               "network.captive-portal-service.enabled": False, "network.connectivity-service.enabled": False}


def program(*names: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return found
    raise RuntimeError(f"{names[0]} is not on PATH; run scripts/install_packages.sh browser")


def chromium(flags: tuple[str, ...]) -> Chrome:
    options = ChromeOptions()
    options.binary_location = program("chromium", "chromium-browser", "google-chrome")
    for flag in [*FLAGS, *flags, *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return Chrome(service=Service(program("chromedriver")), options=options)


def firefox(driver: str) -> Firefox:
    options = FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    for key, value in PREFERENCES.items():
        options.set_preference(key, value)
    return Firefox(service=FirefoxService(driver, log_path=os.devnull), options=options)


class Browser:
    def __init__(self, *flags: str, size: tuple[int, int] = (1280, 720), scale: float = 1) -> None:
        gecko = os.environ.get("GECKODRIVER")
        self.driver: Chrome | Firefox = firefox(gecko) if gecko else chromium(flags)
        self.resize(*size, scale)
        self.opened: set[str] = set()

    def resize(self, width: int, height: int, scale: float = 1) -> None:
        """Of the page, without what the window has around it."""
        if isinstance(self.driver, Chrome):
            self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                        {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False})
        else:
            self.driver.set_window_size(width, height + self.run("return outerHeight - innerHeight"))

    def close(self) -> None:
        self.driver.quit()

    def open(self, page: Path, place: str = "") -> None:
        self.opened.add(page.resolve().as_uri())
        self.driver.get("about:blank")
        self.driver.get(f"{page.resolve().as_uri()}#{place}")
        self.adopt_page()

    def adopt_page(self) -> None:
        self.run("window.errors = []; addEventListener('error', (event) => errors.push(event.message))")
        self.settle()

    def settle(self) -> None:
        """Waits until the view has opened and has been drawn."""
        two_frames = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        self.driver.execute_async_script(two_frames)
        WebDriverWait(self.driver, 120, 0.02).until(lambda _: self.all("main[aria-busy=false]"))
        self.driver.execute_async_script(two_frames)

    @contextmanager
    def reloading(self) -> Iterator[None]:
        """Around what makes the page load itself again. Waits for the new one.

        A script that meets the old page as it goes may fail, or give nothing, so no other is run until then.
        """
        self.run("window.isOld = true")
        yield
        WebDriverWait(self.driver, 120, 0.1, ignored_exceptions=[WebDriverException]).until(
            lambda _: self.run("return !window.isOld && document.readyState === 'complete'"))
        self.adopt_page()

    def run(self, script: str, *arguments: Any) -> Any:
        return self.driver.execute_script(script, *arguments)

    def one(self, selector: str) -> WebElement:
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector: str) -> list[WebElement]:
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        return list(self.run("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector))

    def facts(self) -> dict[str, str]:
        return dict(self.run("""const values = document.querySelectorAll("dd");
            return [...document.querySelectorAll("dt")].map((dt, i) => [dt.textContent, values[i].textContent])"""))

    def click(self, selector: str, text: str) -> None:
        self.all(selector)[self.texts(selector).index(text)].click()
        self.settle()

    def set(self, label: str, value: object) -> None:
        """Gives a value to the input or the menu with this label."""
        self.run("""const [input, value] = arguments; input.value = value;
                    for (const kind of ["input", "change"]) input.dispatchEvent(new Event(kind));""",
                 self.one(f'[aria-label="{label}"]'), str(value))
        self.settle()

    def value(self, label: str) -> str:
        return str(self.one(f'[aria-label="{label}"]').get_property("value"))

    def press(self, *keys: str) -> None:
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()
        self.settle()

    def press_with(self, modifier: str, key: str) -> None:
        ActionChains(self.driver, duration=0).key_down(modifier).send_keys(key).key_up(modifier).perform()
        self.settle()

    def back(self) -> None:
        self.driver.back()
        self.settle()

    def type(self, label: str, text: str) -> None:
        """Key by key, over what the field with this label holds."""
        self.run("arguments[0].focus(); arguments[0].select()", self.one(f'[aria-label="{label}"]'))
        self.press(text, Keys.ENTER)

    def place(self) -> str:
        return str(self.run("return decodeURIComponent(location.hash.slice(1))"))

    def box(self, selector: str) -> dict[str, float]:
        return dict(self.run("return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector))

    def cut_texts(self, selector: str) -> list[str]:
        """Of these elements, those that are too small for their text, or reach past the window's sides."""
        return list(self.run("""return [...document.querySelectorAll(arguments[0])].filter((element) => {
                const { left, right } = element.getBoundingClientRect();
                const parent = element.parentElement.getBoundingClientRect();
                const squeezed = element instanceof HTMLElement && element.scrollWidth > element.clientWidth + 1;
                const outside = left < 0 || right > innerWidth || (parent.width > 30 && right > parent.right + 1);
                return squeezed || outside;
            }).map((element) => element.textContent)""", selector))

    def point(self, x: float, y: float, click: bool = False) -> None:
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y))
        (actions.click() if click else actions).perform()
        self.settle()

    def drag(self, selector: str, right: int, down: int) -> None:
        ActionChains(self.driver, duration=0).drag_and_drop_by_offset(self.one(selector), right, down).perform()
        self.settle()

    def complaints(self) -> list[str]:
        """The console's errors and warnings, and all requests beyond the page itself, since the last call."""
        if isinstance(self.driver, Firefox):
            # It gives no console, so the page is asked.
            stopped = [text for text in self.texts("main > .blank") if "cannot be shown" in text]
            return [*self.run("return window.errors?.splice(0) ?? []"), *stopped]
        found = [entry["message"] for entry in self.driver.get_log("browser")
                 if entry["level"] == "SEVERE" or (entry["level"] == "WARNING" and entry["source"] == "console-api")
                 or "GL_INVALID" in entry["message"] or "WebGL: INVALID" in entry["message"]]
        for entry in self.driver.get_log("performance"):
            event = json.loads(entry["message"])["message"]
            if event["method"] == "Network.requestWillBeSent":
                url = event["params"]["request"]["url"]
                if re.sub(r"\.js\?\d+$", "", url) not in self.opened and not url.startswith("data:"):
                    found.append(f"request for {url}")
        return found
