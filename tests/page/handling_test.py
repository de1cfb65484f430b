"""Keys, addresses, typed numbers, small windows, and what a page says after a failure."""
import json
import math
import shutil
import unittest

from case import SAMPLES, PageCase
from selenium.webdriver.common.keys import Keys


class Handling(PageCase):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        names = ["ball.stl", "car.fbx", "chair.ply", "wall.glb", "particles.aero.toml"]
        cls.aerobake("bake", *(SAMPLES / name for name in names), "-o", "props.aero", "--html", "props.html")

    def focus(self) -> str:
        return str(self.browser.run("return document.activeElement.title || document.activeElement.ariaLabel"))

    def test_keys_reach_the_end_of_a_long_list_and_leave_it(self) -> None:
        browser = self.browser
        self.open("props.html", "bodies/ball")
        browser.run("document.querySelector('.picker input').focus()")
        browser.press(Keys.TAB)
        self.assertEqual(self.focus(), "ball")
        browser.press(*[Keys.DOWN] * 60)
        self.assertEqual(self.focus(), "wall/Wall_cell.054")
        browser.press(Keys.END, Keys.ENTER)
        self.assertEqual(browser.texts("h2"), ["wall/Wall_cell.299"])
        self.assertEqual(self.focus(), "wall/Wall_cell.299")
        browser.press(Keys.TAB)
        self.assertFalse(browser.run("return Boolean(document.activeElement.closest('.picker'))"))

    def test_a_piece_is_chosen_by_keys(self) -> None:
        browser = self.browser
        self.open("props.html", "pieces")
        browser.run("""document.querySelector('[aria-label="Explode"]').focus()""")
        for _ in range(6):
            if not self.focus().startswith("wall/"):
                browser.press(Keys.TAB)
        browser.press(Keys.DOWN, Keys.DOWN, Keys.ENTER)
        self.assertEqual(browser.place(), "pieces/wall/Wall_cell.002")
        self.assertIn("Model", browser.facts())

    def test_the_address_names_what_is_shown(self) -> None:
        browser = self.browser
        self.open("props.html", "bodies/chair")
        for tab in "Bake", "Bodies":
            browser.click("nav a", tab)
        with browser.reloading():
            browser.driver.refresh()
        self.assertEqual(browser.texts("h2"), ["chair"])
        self.open("props.html", "bodies/wall/Wall_cell.059")
        self.assertEqual((browser.texts("h2"), browser.texts(".notice")), (["wall/Wall_cell.059"], [""]))
        for place in "bodies/chiar", "chiar", "pieces/chiar":
            self.open("props.html", place)
            self.assertIn("“chiar”", browser.texts(".notice")[0])
            self.assertNotIn("chiar", browser.place())

    def test_back_finds_the_table_where_it_was(self) -> None:
        browser = self.browser
        self.open("props.html")
        browser.click(".choice button", "Bodies")
        browser.run("document.querySelector('.long-list').scrollTop = 3000")
        browser.settle()
        browser.click(".row bdi", "wall/Wall_cell.100")
        browser.back()
        self.assertEqual(browser.run("return document.querySelector('.long-list').scrollTop"), 3000)
        self.assertIn("wall/Wall_cell.100", browser.texts(".row bdi"))

    def test_the_focus_follows_a_link_and_back_returns_it(self) -> None:
        browser = self.browser
        self.open("props.html")
        browser.run("""document.querySelector('.row[title="chair.ply"]').focus()""")
        browser.press(Keys.ENTER)
        self.assertEqual((browser.place(), self.focus()), ("bodies/chair", "chair"))
        browser.back()
        self.assertEqual((browser.place(), self.focus()), ("summary", "chair.ply"))
        # This link is made anew when its view opens again.
        self.open("props.html", "pieces/wall/Wall_cell.002")
        browser.run("document.querySelector('.panel section > a').focus()")
        browser.press(Keys.ENTER)
        self.assertEqual(browser.place(), "bodies/wall/Wall_cell.002")
        browser.back()
        self.assertEqual(browser.run("return document.activeElement.hash"), "#bodies/wall/Wall_cell.002")

    def test_keys_move_the_3d_view(self) -> None:
        browser = self.browser
        self.open("props.html", "bodies/chair")
        if not self.has_webgl():
            self.skipTest("this browser has no WebGL")

        def marks() -> list[float]:
            """Where the centre of mass is, and how far from it the wind's handle."""
            mass, wind = browser.box(".marker.mass"), browser.box(".marker.wind")
            return [mass["x"], mass["y"], math.hypot(wind["x"] - mass["x"], wind["y"] - mass["y"])]

        browser.run("document.querySelector('.picker input').focus()")
        browser.press(Keys.TAB, Keys.TAB)
        self.assertRegex(self.focus(), "^3D view. Arrows orbit")
        self.assertTrue(browser.one(".keys").is_displayed())
        start, axes = marks(), browser.one(".axes").get_attribute("innerHTML")
        browser.press("+")
        self.assertGreater(marks()[2], 1.1 * start[2])
        browser.press("--")
        self.assertLess(marks()[2], 0.9 * start[2])
        browser.press_with(Keys.SHIFT, Keys.RIGHT)
        browser.press_with(Keys.SHIFT, Keys.UP)
        self.assertLess(marks()[0], start[0] - 10)
        self.assertGreater(marks()[1], start[1] + 10)
        seen = {axes}
        for key in Keys.LEFT, Keys.UP:
            browser.press(key)
            seen.add(browser.one(".axes").get_attribute("innerHTML"))
        self.assertEqual(len(seen), 3)
        browser.press(Keys.HOME)
        self.assertLess(math.dist(marks(), start), 0.5)

    def test_filters_take_what_the_table_prints(self) -> None:
        browser = self.browser
        self.open("props.html")
        for label, column in ("Least bytes", 4), ("Least error", 5):
            printed = dict(zip(browser.texts(".row bdi"), browser.texts(f"a.row > :nth-child({column})")))
            amounts = {name: float(text.split()[0].strip("%").replace(",", "")) * (1024 if "KiB" in text else 1)
                       for name, text in printed.items() if text != "–"}
            self.assertGreater(len(set(amounts.values())), 2)
            for name, least in amounts.items():
                browser.type(label, printed[name])
                self.assertEqual(browser.all("[aria-invalid=true]"), [])
                if least > 0:
                    self.assertCountEqual(browser.texts(".row bdi"), [n for n in amounts if amounts[n] >= least])
            browser.set(label, "")
        browser.type("Least bytes", "0.1 MiB")
        self.assertEqual(browser.texts(".row bdi"), ["wall.glb"])

    def test_pieces_are_listed_with_their_errors_in_colours_that_span_the_set(self) -> None:
        browser = self.browser
        self.open("props.html", "pieces/wall/Wall_cell.003")
        self.assertEqual(browser.texts('.listed [aria-current="true"] .swatch'), [browser.facts()["Error"]])
        shown = browser.run("""return [...document.querySelectorAll(".listed .swatch")].map(
            (swatch) => [parseFloat(swatch.textContent), swatch.firstChild.style.color.match(/\\d+/g).map(Number)])""")
        (least, dark), (worst, light) = min(shown), max(shown)
        self.assertLess(worst - least, 10)
        self.assertGreater(sum(light) - sum(dark), 80)
        if self.has_webgl():
            browser.click(".choice button", "Error")
            marks = [float(mark) for mark in browser.texts(".legend .ramp div span")]
            self.assertLess(marks[-1] - marks[0], 10)

    def test_a_phone_shows_rows_and_cuts_no_title(self) -> None:
        browser = self.browser
        names = ["paper_plane.obj", "timber.glb", "tornado.aero.toml"]
        self.aerobake("bake", *(SAMPLES / name for name in names), "--density", "500", "-o", "phone.aero",
                      "--html", "phone.html")
        self.aerobake("simulate", "phone.aero", "--body", "paper_plane", "--seconds", "1", "--html", "flown.html")
        browser.resize(390, 720)
        self.open("phone.html")
        self.assertLessEqual(browser.box("a.row:nth-child(3)")["bottom"], min(browser.box(".long-list")["bottom"], 720))
        self.assertEqual(set(browser.texts(".problems b")), {"warning"})
        self.assertLess(browser.box(".problems b")["height"], 24)
        self.assertEqual(browser.cut_texts("nav a, .tile strong, .problems b, .row b, .filters > *"), [])
        for page, place in (("phone.html", "bodies/paper_plane"), ("phone.html", "pieces"), ("phone.html", "wind"),
                            ("flown.html", "")):
            self.open(page, place)
            self.assertGreater(min(browser.box(".plot h3")["width"], browser.box("h2")["width"]), 30, place)
            self.assertEqual(browser.cut_texts("main, h2, h3, .plot text, .choice, .marker span, input"), [], place)

    def test_a_typed_mass_is_read_rightly_and_stays_with_its_body(self) -> None:
        browser = self.browser
        self.open("props.html", "bodies/car")
        car = browser.value("Mass")
        browser.click(".picker bdi", "chair")
        for typed, shown in ("1,494.8", "1,495 kg"), ("5 g", "5 g"), ("0,005", "5 g"), ("4,5", "4.5 kg"):
            browser.type("Mass", typed)
            self.assertEqual(browser.value("Mass"), shown)
        for name, shown in ("car", car), ("chair", "4.5 kg"):
            browser.click(".picker bdi", name)
            self.assertEqual(browser.value("Mass"), shown)
        browser.click(".picker bdi", "particles/raindrop")
        self.assertRegex(browser.value("Mass"), r"^[1-9][\d.]* mg$")

    def test_no_digit_before_the_point_is_rounded_away(self) -> None:
        self.aerobake("simulate", "props.aero", "--body", "car", "--mass", "1", "--position", "0,1494.8,0",
                      "--seconds", "1", "--html", "high.html")
        self.open("high.html")
        self.assertEqual(self.browser.texts("figcaption output")[0], "1,495 m")

    def test_in_a_narrow_window_the_first_click_picks_what_the_second_does(self) -> None:
        browser = self.browser
        browser.resize(800, 600)
        self.open("props.html", "pieces")
        stage = browser.box(".stage")
        self.assertLessEqual(browser.box('[aria-label="Explode"]')["bottom"], stage["top"])
        self.assertLessEqual(stage["bottom"], 601)
        if self.has_webgl():
            browser.set("Explode", 0)
            picked = set()
            for _ in range(2):
                browser.point(stage["x"] + stage["width"] / 2 + 20, stage["y"] + stage["height"] / 2, click=True)
                picked.add(browser.place())
            self.assertEqual(browser.box(".stage"), stage)
            self.assertRegex(picked.pop(), "Wall_cell")
            self.assertEqual(picked, set())

    def test_headings_scroll_with_their_rows(self) -> None:
        browser = self.browser
        browser.resize(500, 700)
        self.open("props.html")
        start = browser.box(".head button:last-child")["x"]
        browser.run("document.querySelector('.long-list').scrollLeft = 100")
        self.assertEqual(browser.box(".head button:last-child")["x"], start - 100)
        self.assertEqual(browser.box("a.row > :last-child")["x"], start - 100)

    def test_after_a_failure_the_page_says_so_and_counts_what_the_bank_holds(self) -> None:
        browser = self.browser
        source = self.folder / "failing"
        source.mkdir()
        for name in "crate.obj", "timber.glb":
            shutil.copy(SAMPLES / name, source)
        bake = ["bake", "failing", "-o", "failing.aero", "--html", "failing.html"]
        self.aerobake(*bake)
        for name, text in ("timber.glb", "timber.glb"), ("crate.stl", "both give the name"):
            (source / name).write_text("half")
            self.aerobake(*bake, status=1)
            self.open("failing.html")
            tiles = dict(zip(browser.texts(".tile h3"), browser.texts(".tile strong")))
            held = json.loads(self.aerobake("inspect", "failing.aero", "--json"))["bodies"]
            self.assertEqual((tiles["Result"], tiles["Bodies"], len(held)), ("1 failure", "14", 14))
            self.assertEqual(tiles["Size"], f"{(self.folder / 'failing.aero').stat().st_size / 1024:.3g} KiB")
            self.assertIn(text, browser.texts(".problems li")[0])

    def test_a_warning_leads_to_its_row_and_is_shown_on_its_body(self) -> None:
        browser = self.browser
        self.aerobake("bake", SAMPLES / "sheet.obj", SAMPLES / "crate.obj", "--density", "500", "-o", "warned.aero",
                      "--html", "warned.html")
        self.open("warned.html")
        browser.set("Filter by name", "crate")
        browser.click(".problems a", "Its row")
        self.assertEqual(self.focus(), "sheet.obj")
        browser.click(".problems a", "Show it")
        self.assertIn("encloses no volume", browser.texts(".panel .problems")[0])
        browser.click(".picker bdi", "crate")
        self.assertEqual((browser.all(".problems"), browser.value("Mass")), ([], "500 kg"))


if __name__ == "__main__":
    unittest.main()
