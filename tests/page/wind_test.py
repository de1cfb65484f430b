"""The wind view and a flight's wind, held to what the command prints."""
import math
import unittest

from case import SAMPLES, PageCase, values
from selenium.webdriver.common.keys import Keys

WEATHER = """
[[storm]]
name = "storm"
radius = 300
height = 200
velocity = [12, 0, 0]
[[vortex]]
name = "early"
start = [-60, 40, -50]
end = [60, 40, 50]
core_radius = 2
radius = 20
speed = 40
decay = 0.2
[[vortex]]
name = "late"
start = [100, 10, 0]
end = [100, 120, 0]
core_radius = 2
radius = 20
speed = 30
birth = 60
"""


class Winds(PageCase):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        (cls.folder / "weather.aero.toml").write_text(WEATHER)
        cls.aerobake("bake", "weather.aero.toml", SAMPLES / "chair.ply", "-o", "two.aero", "--html", "two.html")

    def top_speed(self) -> float:
        return values(self.browser.texts(".heading p")[0].split("up to ")[1], "m/s")[0]

    def test_the_pointer_reads_the_wind_at_any_height_and_time(self) -> None:
        browser = self.browser
        self.aerobake("bake", SAMPLES / "tornado.aero.toml", "--axes", "x,-z,y", "-o", "up.aero", "--html", "up.html")
        self.open("up.html", "wind")
        self.assertEqual(len(browser.all(".map .ramp")), 2)
        slider = browser.box('[aria-label="Height"]')
        for height, time in (2, 0), (333.5, 900):
            browser.type("Height, typed", str(height))
            browser.type("Time, typed", str(time))
            self.assertEqual(browser.box('[aria-label="Height"]')["width"], slider["width"])
            image = browser.box(".map image")
            browser.point(image["x"] + 0.6 * image["width"], image["y"] + 0.45 * image["height"])
            point = values(browser.texts(".reading span")[0].removeprefix("At "), "m")
            self.assertEqual(point[2], height)
            wind = self.aerobake("wind", "up.aero", "--time", str(time), given=" ".join(map(str, point))).split()
            speed = math.hypot(*map(float, wind[:3]))
            self.assertGreater(speed, 20)
            self.assertAlmostEqual(values(browser.texts(".reading strong")[0], "m/s")[0], speed, delta=0.01 * speed)

    def test_each_volume_is_named_and_can_be_seen_alone_at_its_birth(self) -> None:
        browser = self.browser
        self.open("two.html", "wind")
        self.assertEqual(browser.value("Time, typed"), "0.00 s")
        self.assertGreater(self.top_speed(), 44)
        if self.has_webgl():
            self.assertCountEqual(browser.texts(".marker.label"), ["storm", "early", "late, from 60 s"])
        for name, speed, birth in ("early", 40, "0.00 s"), ("late", 30, "60.00 s"):
            browser.click(".picker bdi", f"weather/{name}")
            self.assertAlmostEqual(self.top_speed(), speed, delta=0.5)
            self.assertEqual(browser.value("Time, typed"), birth)
        browser.click(".layers label", "With the others")
        self.assertAlmostEqual(self.top_speed(), 42, delta=0.5)

    def test_a_point_is_typed_in_the_banks_axes_and_follows_the_time(self) -> None:
        browser = self.browser
        self.aerobake("bake", SAMPLES / "tornado.aero.toml", "--axes", "x,-z,y", "-o", "at.aero", "--html", "at.html")
        self.open("at.html", "wind")
        browser.type("Point's X", "−60,5")
        browser.press(Keys.TAB, "35 m", Keys.TAB, "0.12 km")
        for time in 0, 7:
            browser.type("Time, typed", str(time))
            wind = self.aerobake("wind", "at.aero", "--time", str(time), given="-60.5 35 120").split()[:3]
            self.assertLess(math.dist(values(browser.texts(".answer span")[0], "m/s"), [*map(float, wind)]), 0.02)
        browser.type("Point's Y", "north")
        self.assertEqual(browser.texts(".answer"), ["Type a length for each of X, Y and Z."])
        image = browser.box(".map image")
        browser.point(image["x"] + 0.6 * image["width"], image["y"] + 0.45 * image["height"], click=True)
        self.assertAlmostEqual(*(values(browser.texts(f"{part} strong")[0], "m/s")[0]
                                 for part in (".answer", ".reading")), delta=0.11)

    def test_a_blasts_timeline_is_its_life(self) -> None:
        browser = self.browser
        blast = '[[blast]]\nname = "{}"\nradius = 20\nspeed = 80\nduration = {}\nbirth = {}\n'
        (self.folder / "two_blasts.aero.toml").write_text(blast.format("short", 0.02, 1) + blast.format("long", 30, 5))
        (self.folder / "one_blast.aero.toml").write_text(blast.format("only", 0.5, 2))
        self.aerobake("bake", "two_blasts.aero.toml", "one_blast.aero.toml", "-o", "b.aero", "--html", "b.html")
        for name, birth, end in (("two_blasts/short", 1, 1.02), ("two_blasts/long", 5, 35),
                                 ("two_blasts.aero.toml", 1, 35), ("one_blast.aero.toml", 2, 2.5)):
            self.open("b.html", f"wind/{name}")
            slider = browser.one('[aria-label="Time"]')
            for limit, time in ("min", birth), ("max", end):
                self.assertAlmostEqual(float(slider.get_property(limit)), time, 6, name)
        full = values(browser.texts(".answer strong")[0], "m/s")[0]
        browser.type("Time, typed", "2250 ms")
        self.assertGreater(full, 70)
        self.assertAlmostEqual(values(browser.texts(".answer strong")[0], "m/s")[0], 0.75 * full, delta=0.1)

    def test_a_time_that_is_typed_during_playback_stays(self) -> None:
        browser = self.browser
        self.aerobake("simulate", "two.aero", "--mass", "4", "--seconds", "9", "--html", "fall.html")
        for page, place in ("two.html", "wind"), ("fall.html", ""):
            self.open(page, place)
            browser.one(".play").click()
            browser.run("arguments[0].focus(); arguments[0].select()", browser.one('[aria-label="Time, typed"]'))
            browser.settle()
            for key in "7", ".", "5", Keys.ENTER:
                browser.press(key)
            self.assertEqual(browser.value("Time, typed"), "7.50 s")

    def test_the_others_join_in_without_undoing_what_was_set(self) -> None:
        browser = self.browser
        self.open("two.html", "wind/weather/late")
        browser.click(".map .choice button", "X")
        browser.click(".layers label", "Path lines")
        typed = {"Time, typed": "63.00 s", "Height, typed": "33 m", "Place, typed": "104 m", "Point's X": "105 m",
                 "Point's Y": "50 m", "Point's Z": "0 m"}
        for label, text in typed.items():
            browser.type(label, text)
        alone = values(browser.texts(".answer span")[0], "m/s")
        browser.run("arguments[0].focus()", browser.one(".layers label:last-child input"))
        browser.press(Keys.SPACE)
        self.assertEqual({label: browser.value(label) for label in typed}, typed)
        self.assertEqual(browser.texts('.map [aria-pressed="true"]'), ["X"])
        self.assertFalse(browser.one(".layers input").is_selected())
        self.assertAlmostEqual(values(browser.texts(".answer span")[0], "m/s")[0], alone[0] + 12, delta=0.1)
        browser.press(Keys.SPACE)
        self.assertEqual(values(browser.texts(".answer span")[0], "m/s"), alone)

    def test_a_files_only_volume_opens_by_its_name(self) -> None:
        browser = self.browser
        self.aerobake("bake", SAMPLES / "canyon.aero.toml", SAMPLES / "tornado.aero.toml", "-o", "only.aero",
                      "--html", "only.html")
        self.open("only.html", "wind/tornado/twister")
        self.assertEqual((browser.texts("h2"), browser.texts(".notice")), (["tornado.aero.toml"], [""]))

    def test_each_of_many_tornadoes_keeps_its_own_place(self) -> None:
        browser = self.browser
        (self.folder / "many.aero.toml").write_text("".join(
            f'[[tornado]]\nname = "t{i}"\nbase = [{1000 * i}, 0, 0]\nheight = 200\nradius = [[0, 20], [1, 60]]\n'
            f"tangential_speed = {20 + i}\n" for i in range(150)))
        self.aerobake("bake", "many.aero.toml", "-o", "many.aero", "--html", "many.html")
        self.open("many.html", "wind")
        if self.has_webgl():
            self.assertIn("Tornado's centre at the start", browser.texts(".legend .swatch"))
        for i in 0, 64, 99, 149:
            self.open("many.html", f"wind/many/t{i}")
            self.assertAlmostEqual(values(browser.value("Point's X"), "m")[0], 1000 * i, delta=60)
            self.assertAlmostEqual(self.top_speed(), 20 + i, delta=0.05 * (20 + i))

    def test_the_canyon_opens_where_it_is_whole(self) -> None:
        self.aerobake("bake", SAMPLES / "canyon.aero.toml", "-o", "canyon.aero", "--html", "canyon.html")
        self.open("canyon.html", "wind")
        height = values(self.browser.value("Height, typed"), "m")[0]
        for x in range(0, 821, 41):
            points = "\n".join(f"{x} {height} {z}" for z in range(-110, 160, 3))
            winds = [row.split()[:3] for row in self.aerobake("wind", "canyon.aero", given=points).splitlines()]
            self.assertGreater(max(math.hypot(*map(float, wind)) for wind in winds), 5, x)

    def test_a_flight_has_its_mesh_its_wind_and_only_a_real_ground(self) -> None:
        browser = self.browser
        fly = ["simulate", "two.aero", "--mass", "4", "--wind-bank", "two.aero", "--position", "0,60,10", "--html"]
        self.aerobake(*fly, "air.html")
        self.open("air.html")
        self.assertEqual(list(browser.facts()), ["weather/early", "weather/storm"])
        self.aerobake(*fly, "ground.html", "--ground", "-3", "--volume", "weather/storm")
        if self.has_webgl():
            legend = browser.one(".legend").text
            self.assertNotIn("bounds", legend)
            self.assertIn("No ground", legend)
            self.assertRegex(browser.texts(".marker.label")[0], r"Wind [1-9]")
            self.open("ground.html")
            self.assertIn("Ground, with", browser.one(".legend").text)
            self.assertEqual(list(browser.facts()), ["weather/storm"])

    def test_a_flight_takes_a_mesh_that_the_cache_does_not_know_from_its_source(self) -> None:
        self.aerobake("bake", SAMPLES / "timber.glb", "-o", "timber.aero", "--no-cache")
        piece = self.aerobake("inspect", "timber.aero").split()[-1]
        for source, lacking in ((), True), (("--source", SAMPLES), False):
            self.aerobake("simulate", "timber.aero", "--body", piece, "--mass", "1", "--html", "piece.html", *source)
            self.open("piece.html", "bodies")
            self.assertEqual("A bank holds no meshes" in self.browser.one(".panel").text, lacking)


if __name__ == "__main__":
    unittest.main()
