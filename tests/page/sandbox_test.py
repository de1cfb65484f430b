"""The sandbox's flights, held to what the command prints."""
import json
import math
import shlex
import shutil
import unittest

from case import SAMPLES, values
from sandbox_case import SandboxCase
from selenium.webdriver.support.ui import WebDriverWait


class Sandbox(SandboxCase):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        (cls.folder / "content").mkdir()
        for name in ("chair.ply", "timber.glb", "glass_pane.obj", "sheet.obj", "frisbee.obj", "boomerang.obj",
                     "glider.aero.toml", "tornado.aero.toml", "sandstorm.aero.toml"):
            shutil.copy(SAMPLES / name, cls.folder / "content")
        (cls.folder / "content/bomb.aero.toml").write_text("[[blast]]\ncenter = [5, 1, 0]\nradius = 12\nspeed = 200\n"
                                                           "duration = 0.2\n")
        cls.aerobake("bake", "content", "--density", "300", "--axes", "x,z,y", "-o", "banks/props.aero",
                     "--html", "props.html")

    def assert_agrees_with_simulate(self, steps: int) -> None:
        self.step(steps)
        words = shlex.split(self.browser.texts("pre.command")[0])
        row = [float(word) for word in self.aerobake(*words[1:]).splitlines()[1 + steps].split(",")]
        shown = self.browser.facts()
        for label, unit, wanted in (("Height", "m", row[3]), ("Speed", "m/s", math.hypot(*row[8:11])),
                                    ("Spin", "rad/s", math.hypot(*row[11:14]))):
            self.assertAlmostEqual(values(shown[label], unit)[0], wanted, delta=0.006 * wanted + 1e-3, msg=label)

    def test_each_start_and_each_wind_agrees_with_simulate(self) -> None:
        browser = self.browser
        self.open("props.html", "sandbox/chair")
        inspected = self.aerobake("inspect", "banks/props.aero", "--body", "chair", "--json")
        mass = json.loads(inspected)["bodies"][0]["mass"]
        self.assertAlmostEqual(values(browser.value("Mass"), "kg")[0], mass, delta=1e-3)
        self.assert_agrees_with_simulate(100)
        browser.set("Wind", 30)
        browser.set("From", 40)
        for way in "Throw", "Stand":
            browser.click(".choice button", way)
            self.assert_agrees_with_simulate(200)
            self.assertGreater(values(browser.facts()["Speed"], "m/s")[0], 5)
        browser.set("Wind", 0)
        for volume in "sandstorm/core (storm)", "tornado.aero.toml":
            browser.set("Volume", volume)
            self.assert_agrees_with_simulate(300)
        self.assertGreater(values(browser.facts()["Height"], "m")[0], 50)

    def test_it_plays_pauses_and_resets(self) -> None:
        browser = self.browser
        self.open("props.html", "sandbox/chair")
        browser.set("Playback speed", "0.25×")
        browser.one(".play").click()
        WebDriverWait(browser.driver, 60, 0.02).until(lambda _: browser.facts()["Speed"] != "0 m/s")
        browser.one(".play").click()
        paused = browser.texts(".timeline output")
        browser.settle()
        self.assertEqual(browser.texts(".timeline output"), paused)
        browser.click(".timeline button", "Reset")
        self.assertEqual((browser.texts(".timeline output"), browser.facts()["Speed"]), (["0.00 s"], "0 m/s"))

    def test_a_blast_scatters_a_shattered_set(self) -> None:
        browser = self.browser
        self.open("props.html", "sandbox/timber")
        browser.click(".choice button", "Lay down")
        self.step(200)

        def fastest() -> float:
            return max(float(text.split()[0]) for text in browser.texts(".listed small"))
        self.assertLess(fastest(), 0.2)
        browser.click("button.plain", "Set off")
        self.step(10)
        self.assertGreater(fastest(), 2)
        browser.click("label.toggle", "Shatter")
        self.assertIn("Spin", browser.facts())

    def test_a_pause_outlasts_reset_and_a_blast(self) -> None:
        browser = self.browser
        self.open("props.html", "sandbox/chair")
        for _ in range(2):
            browser.one(".play").click()
        for label in "Reset", "Set off":
            browser.click("button.plain", label)
            self.assertEqual((browser.one(".play").get_attribute("aria-label"), browser.texts(".timeline output")),
                             ("Play", ["0.00 s"]))
        browser.one(".play").click()
        browser.click("button.plain", "Reset")
        self.assertEqual(browser.one(".play").get_attribute("aria-label"), "Pause")

    def test_no_command_is_offered_for_a_flight_whose_wind_has_changed(self) -> None:
        self.open("props.html", "sandbox/chair")
        self.step(20)
        self.browser.set("Wind", 25)
        self.assertEqual(self.browser.texts("pre.command"), [""])
        self.browser.click("button.plain", "Reset")
        self.assert_agrees_with_simulate(50)

    def test_a_pane_stands_or_lies_flat_and_a_sheet_rests_at_no_height(self) -> None:
        self.open("props.html", "sandbox/glass_pane")
        self.browser.click("label.toggle", "Shatter")
        for way, height in ("Stand", "0.6 m"), ("Lay down", "3 mm"):
            self.browser.click(".choice button", way)
            self.step(30)
            self.assertEqual(self.browser.facts()["Height"], height)
        self.open("props.html", "sandbox/sheet")
        self.step(1500)
        self.assertEqual([self.browser.facts()[label] for label in ("Height", "Speed")], ["0 m", "0 m/s"])

    def test_a_baked_blast_blows_a_laid_body_away_and_its_start_can_be_moved(self) -> None:
        browser = self.browser
        self.open("props.html", "sandbox/chair")
        browser.click(".choice button", "Stand")
        browser.set("Volume", "bomb.aero.toml")
        self.assert_agrees_with_simulate(20)
        self.assertGreater(self.reading("From its start", "m"), 0.5)
        browser.set("X", 40)
        self.assert_agrees_with_simulate(20)
        self.assertEqual(self.reading("From its start", "m"), 0)

    def test_a_wall_shelters_a_body_in_its_lee_and_stops_one_to_windward(self) -> None:
        browser = self.browser
        self.open("props.html", "sandbox/chair")
        browser.set("Wind", 30)

        def blown() -> float:
            browser.click(".choice button", "Stand")
            self.step(240)
            return self.reading("From its start", "m")
        self.assertGreater(blown(), 20)
        browser.click("label.toggle", "Put up a wall")
        self.assertLess(blown(), 0.01)
        self.assertLess(float(browser.facts()["Wind that reaches it"].strip("%")), 25)
        browser.set("Open", 50)
        self.step(30)
        self.assertAlmostEqual(float(browser.facts()["Wind that reaches it"].strip("%")), 55, delta=15)
        # The wall's windward side is 2 m from where the chair would stand.
        browser.set("X", -8)
        self.assertAlmostEqual(blown(), 6, delta=0.5)

    def test_a_thrown_disc_glides_only_with_its_spin_and_a_boomerang_comes_back(self) -> None:
        browser = self.browser

        def throw(body: str, mass: str, grip: str) -> None:
            self.open("props.html", f"sandbox/{body}")
            browser.type("Mass", mass)
            for label in "Throw", grip:
                browser.click(".choice button", label)
        throw("frisbee", "175 g", "Disc")
        self.assert_agrees_with_simulate(60)
        self.step(30)
        # Without air it would be down within 0.7 s.
        self.assertGreater(self.reading("Height", "m"), 0.5)
        browser.set("Spin", 0)
        self.step(90)
        self.assertLess(self.reading("Height", "m"), 0.3)

        throw("boomerang", "100 g", "Boomerang")
        distances = []
        for _ in range(16):
            self.step(15)
            distances.append(self.reading("From its start", "m"))
        self.assertGreater(max(distances), 10)
        self.assertLess(min(distances[8:]), max(distances) / 2)

    def test_a_glider_is_not_said_to_fall_at_its_rate_of_glide(self) -> None:
        self.open("props.html", "sandbox/glider")
        self.browser.type("Mass", "0.6")
        self.browser.set("Height, typed", 1000)
        self.step(3000)
        self.assertNotIn("Falls at", self.browser.facts())
        self.assertAlmostEqual(self.reading("Sinking", "m/s"), self.reading("In steady flight, sinks at", "m/s"),
                               delta=0.3)


if __name__ == "__main__":
    unittest.main()
