#!/usr/bin/env python3
"""Measures how the baker scales, on content that it makes in a temporary folder. Run scripts/build.sh first.

Arguments are passed on to every bake, such as `--law basic`.
"""

import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple, Union

from make_samples import cells, scattered
from samples.formats import glb, obj
from samples.mesh import prism, sub

BIN = Path(__file__).resolve().parent.parent / "build" / "bin"
Argument = Union[str, Path]


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # The peak of the largest process, import workers included.
    cpu_seconds: float  # Of all threads and workers, which other load on the machine changes less.


def cost_of(*command: Argument) -> Cost:
    # GNU time starts the command from a small process, whose own size the peak would otherwise inherit.
    start = time.perf_counter()
    done = subprocess.run(["/usr/bin/time", "-f", "%M %U %S", *command], check=True, stderr=subprocess.PIPE, text=True)
    seconds = time.perf_counter() - start
    kilobytes, user, system = map(float, done.stderr.split()[-3:])
    return Cost(seconds, kilobytes / 1024, user + system)


def bake(source: Path, *flags: Argument) -> Cost:
    return cost_of(BIN / "aerobake", "bake", "-q", source, "-o", f"{source}.out", *flags, *sys.argv[1:])


def cold(source: Path, *flags: Argument, repeats: int = 3) -> Cost:
    costs = []
    for _ in range(repeats):
        shutil.rmtree(f"{source}.out", ignore_errors=True)
        costs.append(bake(source, "--no-cache", *flags))
    return min(costs)


def write_wall(path: Path, pieces: int) -> Path:
    stretch = math.sqrt(pieces / 300)
    size = (4 * stretch, 2.5 * stretch, 0.3)
    path.write_bytes(glb(cells("Wall", size, scattered(size, pieces, 1), 0.002)))
    return path


def write_wedges(path: Path, count: int) -> Path:
    """A round pane, 2 m across and 1 cm thick, broken from its middle."""
    rim = [(math.cos(2 * math.pi * i / count), math.sin(2 * math.pi * i / count)) for i in range(count)]
    path.write_bytes(obj({f"Pane_cell.{i}": prism([(0, 0), rim[i - 1], rim[i]], 0.01) for i in range(count)}))
    return path


def write_heap(path: Path, count: int) -> Path:
    """Rocks that overlap, however many there are, within about a cubic metre."""
    rocks = list(cells("Rock", (3, 3, 3), scattered((3, 3, 3), 100, 1), 0).values())
    heap = {}
    for i, place in enumerate(scattered((1, 1, 1), count, 2)):
        rock = rocks[i % 100].mapped(lambda p: (p[0] * (1 + i / count), p[1], p[2]))
        heap[f"Rock{i}"] = rock.moved(sub(place, rock.vertices[0]))
    path.write_bytes(obj(heap))
    return path


def write_tree(folder: Path, files: int) -> Path:
    shards = list(cells("Rock", (1, 1, 1), scattered((1, 1, 1), 100, 1), 0).values())
    for i in range(files):
        path = folder / f"{i // 100}" / f"{i}.obj"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(obj({"Rock": shards[i % 100].mapped(lambda p: (p[0] * (1 + i / files), p[1], p[2]))}))
    return folder


def write_boulder(path: Path) -> Path:
    """A bumpy, closed ball of a million triangles."""
    rows, columns = 501, 1000
    with path.open("w") as file:
        for row in range(rows):
            down = math.pi * row / (rows - 1)
            for column in range(columns):
                around = 2 * math.pi * column / columns
                radius = 1 + 0.08 * math.sin(9 * down) * math.sin(7 * around)
                ring = radius * math.sin(down)
                file.write(f"v {ring * math.cos(around):.6f} {radius * math.cos(down):.6f} "
                           f"{ring * math.sin(around):.6f}\n")
        for first in range(1, (rows - 1) * columns, columns):
            for column in range(columns):
                a, b = first + column, first + (column + 1) % columns
                file.write(f"f {a} {b} {b + columns}\nf {a} {b + columns} {a + columns}\n")
    return path


def report_growth(label: str, few: int, small: Cost, large: Cost) -> None:
    print(f"{label}: time x{large.seconds / small.seconds:.1f} ({small.seconds:.2f} s to {large.seconds:.2f} s), "
          f"memory x{large.megabytes / small.megabytes:.1f} ({small.megabytes:.0f} MB to {large.megabytes:.0f} MB); "
          f"n log n is x{10 * math.log(10 * few) / math.log(few):.1f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        wall, big_wall = write_wall(work / "300.glb", 300), write_wall(work / "3000.glb", 3000)
        tree, big_tree = write_tree(work / "1000", 1000), write_tree(work / "10000", 10000)
        boulder = write_boulder(work / "boulder.obj")
        os.sync()

        two = {source: cold(source, "-j2") for source in (tree, wall, big_wall)}
        for label, source in (("1,000 files", tree), ("one file of 3,000 pieces", big_wall)):
            print(f"{label}: two threads are {cold(source, '-j1').seconds / two[source].seconds:.2f} times one")
        report_growth("300 to 3,000 pieces", 300, two[wall], two[big_wall])
        report_growth("1,000 to 10,000 files", 1000, two[tree], cold(big_tree, "-j2", repeats=1))

        for label, write in (("wedges", write_wedges), ("rocks in a heap", write_heap)):
            few, many = (cold(write(work / f"{count}.obj", count), "-j2") for count in (100, 1000))
            report_growth(f"100 to 1,000 {label}", 100, few, many)

        shutil.rmtree(f"{big_tree}.out")
        first, *again = (bake(big_tree, "--cache", work / "cache").seconds for _ in range(4))
        print(f"10,000 files: a run with no change takes {100 * min(again) / first:.1f}% of the cold one "
              f"({min(again):.2f} s of {first:.1f} s)")

        alone, baked = min(cost_of(BIN / "aerobake_assimp_import", boulder) for _ in range(3)), cold(boulder)
        print(f"a million triangles: {baked.seconds / alone.seconds:.2f} times Assimp's import alone "
              f"({baked.seconds:.2f} s against {alone.seconds:.2f} s), in {baked.megabytes:.0f} MB; "
              f"{baked.cpu_seconds / alone.cpu_seconds:.2f} times by CPU time")


if __name__ == "__main__":
    main()
