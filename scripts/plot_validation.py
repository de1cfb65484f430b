#!/usr/bin/python3
"""Draws the plots of docs/theory/validation.md into docs/images/.

usage: plot_validation.py [BIN_DIR]

BIN_DIR holds aerobake and aerobake_accuracy, and is build/bin by default. The golf disc and the kite are drawn only if
AEROBAKE_FLOWS names a table that has them, since their meshes are not in the repository.
"""
import csv
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT / "tools/accuracy"
AIR_DENSITY = 1.225
KINEMATIC_VISCOSITY = 1.789e-5 / AIR_DENSITY
BLUE, ORANGE, GREY = "#1f6fb2", "#d9631e", "#8c8c8c"

# The values of tests/runtime/reynolds_test.cpp and tests/tools/authored_flights_test.cpp.
# Clift, Grace and Weber (1978): a sphere's drag coefficient by Reynolds number.
SPHERE_DRAG = {1: 27.2, 10: 4.26, 100: 1.09, 1e3: 0.471, 1e4: 0.419}
# Gunn and Kinzer (1949): a raindrop's speed in m/s by its diameter in mm.
RAINDROP_SPEED = {0.2: 0.72, 0.5: 2.06, 1: 4.03, 1.5: 5.41, 2: 6.49, 3: 8.06, 4: 8.83}

Row = dict[str, str]
Axes = Any  # Debian's matplotlib has no type annotations.


def football_drag(speed: float) -> float:
    """The curve that Goff and Carré (2010) fitted."""
    return 0.155 + 0.346 / (1 + math.exp((speed - 12.19) / 1.309))


def steps(first: float, last: float, count: int) -> list[float]:
    return [first + (last - first) * i / (count - 1) for i in range(count)]


def read_table(path: Path) -> list[Row]:
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    return list(csv.DictReader(lines, delimiter="\t"))


class Programs:
    """Runs the built programs. Each bake replaces the one bank that the other calls read."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder = folder
        self.scratch = scratch
        self.bank = scratch / "body.aero"

    def run(self, program: str, *arguments: object, text: str = "") -> list[str]:
        command = [str(self.folder / program), *map(str, arguments)]
        return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()

    def bake(self, source: Path, flags: str = "") -> None:
        self.run("aerobake", "bake", source, "--quiet", "--no-cache", "--split", "none", "-o", self.bank,
                 *flags.split())

    def bake_text(self, name: str, text: str) -> None:
        (self.scratch / name).write_text(text, encoding="utf-8")
        self.bake(self.scratch / name)

    def coefficients(self, motions: Sequence[tuple[float, float]], area: float) -> dict[str, list[float]]:
        """Drag, lift and the force along +Y, for each speed and angle of attack in degrees. The nose is +X."""
        flights = [(speed, math.cos(math.radians(angle)), math.sin(math.radians(angle))) for speed, angle in motions]
        lines = self.run("aerobake", "eval", self.bank,
                         text="".join(f"{speed * cos} {-speed * sin} 0 0 0 0\n" for speed, cos, sin in flights))
        found: dict[str, list[float]] = {"Cd": [], "Cl": [], "Cn": []}
        for (speed, cos, sin), line in zip(flights, lines, strict=True):
            x, y = (float(word) / (AIR_DENSITY / 2 * speed**2 * area) for word in line.split()[:2])
            found["Cd"].append(y * sin - x * cos)
            found["Cl"].append(x * sin + y * cos)
            found["Cn"].append(y)
        return found

    def fall_speed(self, mass: float) -> float:
        header, *_, last = self.run("aerobake", "simulate", self.bank, "--mass", mass)
        return -float(last.split(",")[header.split(",").index("vy")])


class Flows:
    """A table in the form of tools/accuracy/flow.tsv. Its meshes are in the folder of the same name."""

    def __init__(self, path: Path, programs: Programs) -> None:
        self.rows = read_table(path)
        self.meshes = path.with_suffix("")
        self.programs = programs

    def bake(self, prefix: str) -> list[Row]:
        """Returns the rows whose id starts with `prefix`, and bakes the mesh of the first."""
        rows = [row for row in self.rows if row["id"].startswith(prefix)]
        self.programs.bake(self.meshes / rows[0]["mesh"], rows[0]["flags"])
        return rows


def new_figure(titles: Sequence[str], x_label: str, y_label: str) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(max(4.4, 3.1 * len(titles)), 3), layout="constrained")
    panels = list(figure.subplots(1, len(titles), squeeze=False)[0])
    for axes, title in zip(panels, titles):
        axes.set(title=title, xlabel=x_label)
    panels[0].set_ylabel(y_label)
    return figure, panels


def save(figure: Figure, name: str) -> None:
    for axes in figure.axes:
        axes.legend(frameon=False)
    figure.savefig(ROOT / "docs/images" / name, metadata={"Date": None, "Creator": None})


def mark(axes: Axes, points: Iterable[tuple[float, float]], color: str = "black", label: str = "",
         marker: str = "o") -> None:
    axes.plot(*zip(*points), marker, color=color, markerfacecolor="white", markersize=4.5, label=label)


def plot_reynolds(flows: Flows) -> None:
    figure, (sphere, cylinder, football) = new_figure(["Polished sphere", "Long polished cylinder", "Football"],
                                                      "Reynolds number", "Drag coefficient")
    numbers = [10**power for power in steps(0, 6.3, 190)]
    for axes, prefix in ((sphere, "ball_smooth"), (cylinder, "cylinder_")):
        rows = flows.bake(prefix)
        speeds = [number * KINEMATIC_VISCOSITY / float(rows[0]["length"]) for number in numbers]
        drag = flows.programs.coefficients([(speed, 0) for speed in speeds], float(rows[0]["area"]))["Cd"]
        axes.loglog(numbers, drag, color=BLUE, label="aerobake")
        axes.minorticks_off()
        axes.yaxis.set_major_formatter("{x:g}")
        axes.set_ylim(0.04, 40)
        published = [(float(row["speed"]) * float(row["length"]) / KINEMATIC_VISCOSITY, float(row["value"]))
                     for row in rows]
        mark(axes, published, label="published")
    mark(sphere, SPHERE_DRAG.items())

    area = float(flows.bake("ball_soccer")[0]["area"])
    speeds = steps(4, 30, 80)
    football.plot(speeds, flows.programs.coefficients([(speed, 0) for speed in speeds], area)["Cd"], color=BLUE,
                  label="aerobake")
    football.plot(speeds, [football_drag(speed) for speed in speeds], "k--", linewidth=1, label="Goff and Carré")
    football.set(xlabel="Speed, m/s", ylim=(0, 0.6))
    save(figure, "reynolds.svg")


def plot_plates(programs: Programs) -> None:
    figure, (square, oblong) = new_figure(["Square plate", "Plate of aspect ratio 5.67"], "Angle of attack, degrees",
                                          "Normal force coefficient")
    rows = [row for row in read_table(DATA / "wind_tunnel.tsv") if row["source"] == "eiffel"]
    angles = steps(0, 90, 91)
    for axes, span in ((square, 1), (oblong, 5.67)):
        programs.bake_text("plate.obj", f"v 0 0 0\nv 1 0 0\nv 1 0 {span}\nv 0 0 {span}\nf 1 2 3 4\n")
        axes.plot(angles, programs.coefficients([(1, angle) for angle in angles], span)["Cn"], color=BLUE,
                  label="aerobake")
        mark(axes, [(float(row["angle"]), float(row["value"])) for row in rows
                    if row["shape"].endswith("plate") and float(row["ratio"]) == span], label="Eiffel")
        axes.set(ylim=(0, 1.7), xticks=range(0, 91, 15))
    save(figure, "plates.svg")


def plot_polars(flows: Flows, name: str, wings: dict[str, str]) -> None:
    """`wings` has each panel's title, and the start of its rows' ids."""
    figure, panels = new_figure(list(wings), "Angle of attack, degrees", "Coefficient")
    for axes, prefix in zip(panels, wings.values()):
        rows = flows.bake(prefix)
        directions = [[float(part) for part in row["direction"].split(",")] for row in rows]
        published = [math.degrees(math.atan2(-y, x)) for x, y, _ in directions]
        angles = steps(min(0, *published), max(published), 60)
        curves = flows.programs.coefficients([(float(rows[0]["speed"]), angle) for angle in angles],
                                             float(rows[0]["area"]))
        for quantity, word, color in (("Cl", "lift", BLUE), ("Cd", "drag", ORANGE)):
            points = [(angle, float(row["value"])) for angle, row in zip(published, rows)
                      if row["quantity"] == quantity]
            if points:
                axes.plot(angles, curves[quantity], color=color, label=word)
                mark(axes, points, color)
    save(figure, name)


def plot_raindrops(programs: Programs) -> None:
    figure, (axes,) = new_figure(["Raindrops"], "Diameter, mm", "Terminal speed, m/s")
    diameters = steps(0.2, 4, 20)
    speeds = []
    for diameter in diameters:
        programs.bake_text("drop.aero.toml", f"[[body]]\n[[body.sphere]]\nradius = {diameter / 2000}\n")
        speeds.append(programs.fall_speed(1000 * math.pi / 6 * (diameter / 1000)**3))
    axes.plot(diameters, speeds, color=BLUE, label="aerobake")
    mark(axes, RAINDROP_SPEED.items(), label="Gunn and Kinzer")
    save(figure, "raindrops.svg")


def plot_objects(programs: Programs) -> None:
    def points(*tables: str) -> list[tuple[float, float]]:
        # Between a heading and a summary, each line ends with the published, calibrated and basic values.
        rows = [line.split() for table in tables
                for line in programs.run("aerobake_accuracy", "tunnel", DATA / f"{table}.tsv")[1:-1]]
        return [(float(row[-3]), float(row[-2])) for row in rows]

    figure, (fitted, held_out) = new_figure(["Used in the fit", "Not used in the fit"], "Published coefficient",
                                            "aerobake's coefficient")
    top = 2.5
    for axes in (fitted, held_out):
        axes.fill_between([0, top], [0, 0.8 * top], [0, 1.2 * top], color=GREY, alpha=0.18, linewidth=0, label="±20%")
        axes.plot([0, top], [0, top], color=GREY, linewidth=0.8)
        axes.set(xlim=(0, top), ylim=(0, top))
    mark(fitted, points("wind_tunnel"), ORANGE, "simple shapes", "s")
    mark(fitted, points("objects", "objects_more"), BLUE, "objects")
    mark(held_out, points("objects_parts"), ORANGE, "multi-part bodies", "s")
    mark(held_out, points("objects_unseen"), BLUE, "held-out objects")
    save(figure, "objects.svg")


def main() -> None:
    # Text stays text, which keeps the files small. The salt makes their ids the same in every run.
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "aerobake", "font.size": 9,
                                "axes.titlesize": 10, "axes.spines.top": False, "axes.spines.right": False})
    with tempfile.TemporaryDirectory() as scratch:
        programs = Programs(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "build/bin", Path(scratch))
        flows = Flows(DATA / "flow.tsv", programs)
        plot_reynolds(flows)
        plot_plates(programs)
        plot_polars(flows, "wings.svg", {"Delta wing, aspect ratio 0.5": "delta_0.5",
                                         "Delta wing, aspect ratio 1.5": "delta_1.5", "Swept wing": "a50k27"})
        if more := os.environ.get("AEROBAKE_FLOWS"):
            plot_polars(Flows(Path(more), programs), "disc-and-kite.svg", {"Golf disc": "disc_", "Kite": "kite_"})
        else:
            print("AEROBAKE_FLOWS is not set, so disc-and-kite.svg stays as it is.", file=sys.stderr)
        plot_raindrops(programs)
        plot_objects(programs)


if __name__ == "__main__":
    main()
