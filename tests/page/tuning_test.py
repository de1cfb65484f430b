"""The tuning loop: the rules that the sandbox offers, and a page that follows bake --watch."""
import json
import os
import shutil
import subprocess
import unittest
from typing import Any

from case import SAMPLES, values
from sandbox_case import SandboxCase


def boxes(*names: str) -> str:
    """An OBJ of boxes in a row, each longer than the last."""
    text = ""
    for i, name in enumerate(names):
        text += f"o {name}\n" + "".join(f"v {9 * i + (c & 1) * (i + 1) / 4} {c >> 1 & 1} {c >> 2}\n" for c in range(8))
        for face in "0231", "4576", "0154", "2673", "0462", "1375":
            text += "f " + " ".join(str(int(corner) - 8) for corner in face) + "\n"
    return text


class Rules(SandboxCase):
    def setUp(self) -> None:
        super().setUp()
        self.content = self.folder / self.id()
        self.content.mkdir()

    def bake(self, config: str, *more: str) -> dict[str, Any]:
        (self.content / "aerobake.toml").write_text(config)
        self.aerobake("bake", self.content, "-o", "out.aero", *more)
        return {body["name"]: body for body in json.loads(self.aerobake("inspect", "out.aero", "--json"))["bodies"]}

    def rule(self) -> str:
        return self.browser.texts("pre.rule")[0]

    def test_each_rule_changes_its_own_body_alone(self) -> None:
        names = "Rock", "Spare", "Rock", "rock", "chair", 'a[1]*"'
        (self.content / "pile.obj").write_text(boxes(*names))
        for name in "chair.ply", "timber.glb", "boat.aero.toml", "boat_hull.obj":
            shutil.copy(SAMPLES / name, self.content)
        config = '[defaults]\ndensity = 400\n[[rule]]\nasset = "pile"\nsplit = "nodes"\n'
        before = self.bake(config, "--html", "bake.html")
        self.aerobake("view", "out.aero", "-o", "view.html")
        piece = next(name for name in before if name.startswith("timber/"))
        chosen = [name for name in before if name.startswith(("pile/", "boat"))] + ["chair", piece]
        self.assertIn("pile/Rock~2", chosen)
        for page, key in ("bake.html", "density"), ("view.html", "mass"):
            self.open(page, "sandbox")
            for name in chosen:
                with self.subTest(page=page, body=name):
                    self.browser.run("location.hash = 'sandbox/' + encodeURIComponent(arguments[0])", name)
                    self.browser.settle()
                    self.browser.set("Mass", 7)
                    self.assertRegex(self.rule(), f"\n{key} = [0-9.]+\n$")
                    after = self.bake(config + self.rule(), "--strict")
                    self.assertAlmostEqual(after[name]["mass"], 7, delta=1e-4)
                    changed = {other for other in before if after[other] != before[other]}
                    self.assertEqual(changed, {name, "timber"} if name == piece else {name})

    def test_a_rule_names_its_file_where_two_banks_share_a_name(self) -> None:
        (self.content / "chair.obj").write_text(boxes("Box"))
        shutil.copy(SAMPLES / "chair.ply", self.content)
        self.aerobake("bake", self.content, "-o", "baked", "--html", "bake.html")
        self.open("bake.html", "sandbox/chair")
        self.browser.type("Mass", "7")
        (self.content / "aerobake.toml").write_text(self.rule())
        self.aerobake("bake", self.content, "-o", "baked", "--strict")
        masses = [json.loads(self.aerobake("inspect", f"baked/chair.{kind}.aero", "--json"))["bodies"][0].get("mass")
                  for kind in ("obj", "ply")]
        self.assertEqual(masses, [7, None])
        self.assertIn(" baked/chair.obj.aero ", self.browser.texts("pre.command")[0])

    def test_a_rule_bakes_to_the_falls_that_are_shown(self) -> None:
        browser = self.browser
        shutil.copy(SAMPLES / "timber.glb", self.content)
        self.bake("", "--html", "bake.html")
        self.open("bake.html", "sandbox/timber")
        browser.type("Mass", "40,5")
        browser.type("Fall speed", "9")
        of_pieces = self.reading("Falls at", "m/s")
        self.assertAlmostEqual(of_pieces, 9, delta=0.2)
        browser.click("label.toggle", "Shatter")
        browser.type("Fall speed", "6")
        self.assertAlmostEqual(self.reading("Falls at", "m/s"), 6, delta=0.1)
        self.bake(self.rule(), "--report", "report.json")
        whole, *pieces = json.loads((self.folder / "report.json").read_text())["assets"][0]["bodies"]
        scale = whole["fall"]["drag_scale"]
        self.assertAlmostEqual(float(browser.facts()["Drag"].split()[1]), scale, delta=0.01 * scale)
        self.assertAlmostEqual(sum(piece["fall"]["mean"] for piece in pieces) / len(pieces), of_pieces, delta=0.1)

    def test_a_fall_speed_alone_leaves_the_weight_to_the_rule_that_gives_it(self) -> None:
        shutil.copy(SAMPLES / "timber.glb", self.content)
        *_, piece = self.bake("[defaults]\ndensity = 400\n", "--html", "bake.html")
        self.open("bake.html", "sandbox/timber")
        self.browser.type("Fall speed", "12")
        self.assertEqual(self.rule(), '[[rule]]\nasset = "/timber.glb"\nbody = "timber/*"\nfall_speed = 12\n')
        self.browser.click(".picker .tail", piece)
        self.assertGreater(self.reading("Falls at", "m/s"), 13)

    def test_tuning_outlasts_a_visit_to_another_body(self) -> None:
        browser = self.browser
        for name in "chair.ply", "crate.obj":
            shutil.copy(SAMPLES / name, self.content)
        self.bake("[defaults]\nmass = 5\n", "--html", "bake.html")
        self.open("bake.html", "sandbox/chair")
        browser.type("Mass", "2")
        browser.type("Fall speed", "3")
        for name, wanted in ("crate", ["5 kg", ""]), ("chair", ["2 kg", "3 m/s"]):
            browser.click(".picker .tail", name)
            self.assertEqual([browser.value("Mass"), browser.value("Fall speed")], wanted)
        browser.click("button.plain", "Back to the bake")
        self.assertEqual([browser.value("Mass"), browser.value("Fall speed")], ["5 kg", ""])


class Watching(SandboxCase):
    def setUp(self) -> None:
        super().setUp()
        self.source = self.folder / self.id()
        self.source.mkdir()
        for name in "crate.obj", "chair.ply", "tornado.aero.toml", "glider.aero.toml":
            shutil.copy(SAMPLES / name, self.source)
        command = [os.environ["AEROBAKE"], "bake", str(self.source), "-o", "live.aero", "--html", "live #1.html",
                   "--watch"]
        baker = self.enterContext(subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE, text=True,
                                                   env={**os.environ, "AEROBAKE_CACHE": f"{self.folder}/.cache"}))
        self.addCleanup(baker.terminate)
        self.addCleanup(self.browser.driver.get, "about:blank")
        next(line for line in baker.stderr or [] if line.startswith("watching"))

    def save(self, name: str, text: str) -> None:
        """Moves the file into place, so that there is one new bake however slowly it is written."""
        saved = self.folder / "saved"
        saved.write_text(text)
        with self.browser.reloading():
            saved.rename(self.source / name)

    def test_an_open_page_takes_up_each_bake_where_it_was(self) -> None:
        browser = self.browser
        self.open("live #1.html", "bodies/crate")
        browser.set("Heading", 90)
        browser.set("Elevation", 0)
        browser.click(".choice button", "Surface")
        drag = self.reading("Drag", "N")
        self.save("aerobake.toml", '[[rule]]\nasset = "crate"\ndrag_scale = 3\nmass = 7\n')
        self.assertAlmostEqual(self.reading("Drag", "N") / drag, 3, delta=0.03)
        self.assertEqual((browser.place(), browser.value("Heading")), ("bodies/crate", "90"))
        self.assertEqual(browser.texts(".choice [aria-pressed=true]"), ["Surface"])
        self.assertEqual(browser.value("Mass"), "7 kg")

    def test_a_typo_shows_its_error_over_the_last_good_state(self) -> None:
        browser = self.browser
        self.open("live #1.html", "sandbox/glider")
        browser.set("Volume", "tornado.aero.toml")
        browser.type("Mass", "2")
        for name in "tornado.aero.toml", "glider.aero.toml", "aerobake.toml":
            good = (self.source / name).read_text() if name != "aerobake.toml" else ""
            for text, errors in (good + "\n[oops", 1), (good, 0):
                self.save(name, text)
                self.assertEqual([name in error for error in browser.texts(".last-save li")], [True] * errors)
                self.assertEqual((browser.place(), browser.value("Volume"), browser.value("Mass")),
                                 ("sandbox/glider", "tornado.aero.toml", "2 kg"))

    def test_a_bake_that_changes_a_body_ends_what_was_typed_for_it(self) -> None:
        browser = self.browser
        self.open("live #1.html", "sandbox/chair")
        browser.type("Fall speed", "3")
        self.save("aerobake.toml", '[[rule]]\nasset = "crate"\nmass = 7\n')
        self.assertAlmostEqual(self.reading("Falls at", "m/s"), 3, delta=0.1)
        self.save("aerobake.toml", '[[rule]]\nasset = "chair"\nmass = 4\nfall_speed = 8\n')
        self.assertEqual(values(browser.value("Fall speed"), "m/s"), [8])
        self.assertAlmostEqual(self.reading("Falls at", "m/s"), 8, delta=0.2)


if __name__ == "__main__":
    unittest.main()
