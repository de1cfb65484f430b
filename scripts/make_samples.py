#!/usr/bin/env python3
"""Makes the meshes in sample_assets/, or in the folder given. Needs only Python's standard library."""

import math
import random
import sys
from pathlib import Path

from samples.formats import WRITERS, Nodes
from samples.mesh import Mesh, Point, arc, box, joined, lathe, prism
from samples.voronoi import fracture


def barrel() -> Mesh:
    staves = [(0.25 + 0.05 * math.sin(math.pi * i / 6), 0.9 * i / 6) for i in range(7)]
    return lathe([(0, 0), *staves, (0, 0.9)], 20)


def road_sign() -> Nodes:
    octagon = [(0.4 * math.cos(math.pi * (i + 0.5) / 4), 2.1 + 0.4 * math.sin(math.pi * (i + 0.5) / 4))
               for i in range(8)]
    return {"Post": lathe([(0, 0), (0.03, 0), (0.03, 2.4), (0, 2.4)], 10),
            "Plate": prism(octagon, 0.004).moved((0, 0, 0.03))}


def chair() -> Mesh:
    legs = [box((0.04, 0.44, 0.04), (x, 0.22, z)) for x in (-0.19, 0.19) for z in (-0.19, 0.19)]
    posts = [box((0.04, 0.46, 0.03), (x, 0.68, -0.19)) for x in (-0.19, 0.19)]
    return joined(*legs, *posts, box((0.44, 0.04, 0.44), (0, 0.45, 0)), box((0.4, 0.18, 0.02), (0, 0.8, -0.19)))


def car() -> Nodes:
    """Faces +X. The render mesh is a stand-in; the overlapping UCX_ hulls are what counts."""
    wheel = lathe([(0, -0.11), (0.32, -0.11), (0.32, 0.11), (0, 0.11)], 12).mapped(lambda p: (p[0], -p[2], p[1]))
    hulls = [prism([(-2.1, 0.22), (2.05, 0.22), (2.2, 0.5), (2.05, 0.74), (0.9, 0.92), (-2, 0.92), (-2.2, 0.55)], 1.74),
             prism([(-1.75, 0.85), (1.1, 0.85), (0.3, 1.42), (-1.0, 1.42)], 1.5),
             *(wheel.moved((x, 0.32, z)) for x in (-1.35, 1.35) for z in (-0.8, 0.8))]
    return {"Car": box((4.4, 1.42, 1.82), (0, 0.71, 0)), **{f"UCX_Car_{i:02}": hull for i, hull in enumerate(hulls)}}


def sheet(length: float, width: float) -> Mesh:
    x, z = length / 2, width / 2
    return Mesh.from_polygons([[(-x, 0, -z), (-x, 0, z), (x, 0, z), (x, 0, -z)]])


def cells(name: str, size: Point, seeds: list[Point], gap: float) -> Nodes:
    """Named as Blender's Cell Fracture names them."""
    pieces = fracture(size, (0, size[1] / 2, 0), seeds, gap)
    return {f"{name}_cell" + (f".{i:03}" if i else ""): piece for i, piece in enumerate(pieces)}


def scattered(size: Point, count: int, seed: int) -> list[Point]:
    draw = random.Random(seed).random
    return [((draw() - 0.5) * size[0], draw() * size[1], (draw() - 0.5) * size[2]) for _ in range(count)]


def glass_pane() -> Nodes:
    """Struck in the middle, so the shards there are the smallest."""
    draw = random.Random(2).random
    polar = [(0.03 + 0.55 * draw() ** 1.3, 2 * math.pi * draw()) for _ in range(200)]
    seeds = [(1.25 * r * math.cos(angle), 0.6 + r * math.sin(angle), 0.0) for r, angle in polar]
    return cells("Glass", (1.5, 1.2, 0.006), seeds, 0.0002)


def timber() -> Nodes:
    """A beam split along its grain: cells cut from a squat block, then stretched."""
    block = (0.4, 0.15, 0.2)
    pieces = cells("Timber", block, scattered(block, 12, 3), 0.0005)
    return {name: piece.mapped(lambda p: (10 * p[0], p[1], p[2])) for name, piece in pieces.items()}


def shuttlecock() -> Nodes:
    """Nose down."""
    return {"Cork": lathe([*arc(0.013, -90, 0, 4), (0.013, 0.012), (0, 0.012)], 16),
            "Skirt": lathe([(0.012, 0.012), (0.033, 0.072)], 16)}


def maple_seed() -> Nodes:
    """A nut, a rib along the leading edge, and a blade behind the rib."""
    outline = [(0.002, -0.002), (0.012, 0.0055), (0.026, 0.0145), (0.036, 0.013), (0.04, 0.0055), (0.038, -0.002)]
    return {"Nut": lathe(arc(0.0037, -90, 90, 4), 8).mapped(lambda p: (p[0], 0.5 * p[1], p[2] - 0.0006)),
            "Rib": box((0.037, 0.00034, 0.0031), (0.0195, 0, -0.002)),
            "Blade": Mesh.from_polygons([[(x, 0, z) for x, z in outline]])}


def boomerang() -> Mesh:
    """For a right-handed thrower: it spins about +Y. Its arms are 30 cm long, and 105° apart."""
    half_angle, chord, thickness = math.radians(52.5), 0.05, 0.0065
    shares = [(1 - math.cos(math.pi * i / 8)) / 2 for i in range(9)]

    def section(x: float, z: float, width: float, lead: int) -> list[Point]:
        """Its underside is flat. Its nose is on the outside of the elbow if `lead` is 1, and on the inside if -1."""
        def height(share: float) -> float:
            aft = share if lead > 0 else 1 - share
            return thickness * (2.6 * math.sqrt(aft) * (1 - aft) if lead else 4 * share * (1 - share))
        return [(x + (0.5 - share) * width / math.sin(half_angle), height(share), z) for share in shares]

    def station(reach: float) -> list[Point]:
        along = abs(reach)
        width = chord * (1.25 if along == 0 else 0.8 if along == 0.3 else 1)
        return section(-along * math.cos(half_angle), reach * math.sin(half_angle), width, (reach > 0) - (reach < 0))

    rings = [station(reach) for reach in (-0.3, -0.27, -0.06, 0, 0.06, 0.27, 0.3)]
    skin = [[a[i], a[(i + 1) % 9], b[(i + 1) % 9], b[i]] for a, b in zip(rings, rings[1:]) for i in range(9)]
    return Mesh.from_polygons([*skin, rings[0][::-1], rings[-1]])


def frisbee() -> Mesh:
    """27 cm across and 3 cm deep, with a rim of 5 mm."""
    top = [(0.135, 0), (0.137, 0.008), (0.135, 0.016), (0.129, 0.022), (0.118, 0.026), (0.09, 0.029), (0.05, 0.0305),
           (0, 0.031)]
    under = [(0, 0.029), (0.05, 0.0285), (0.09, 0.027), (0.118, 0.024), (0.127, 0.02), (0.13, 0.015), (0.13, 0)]
    return lathe([*under, *top], 48)


def paper_plane() -> Mesh:
    """A dart with its nose toward +X. The folds there are 2.5 mm thick, which gives it its balance."""
    def wing(side: int) -> Mesh:
        # The last 3 cm are bent up a little, as an elevator.
        nose, root, tip = (0.15, 0.0, 0.0), (-0.12, 0.0, 0.0), (-0.12, 0.012, 0.085 * side)
        paper = Mesh.from_polygons([[nose, root, tip], [root, (-0.15, 0.002, 0), (-0.15, 0.014, 0.085 * side), tip]])
        folds = prism([(0.15, 0), (-0.012, 0.051), (-0.012, 0)], 0.0025)
        return joined(paper, folds.mapped(lambda p: (p[0], p[1] * 12 / 85 - p[2] * side, p[1] * side)))

    keel = [(-0.15, -0.03, 0.0), (0.15, 0.0, 0.0), (-0.12, 0.0, 0.0), (-0.15, 0.002, 0.0)]
    return joined(wing(1), wing(-1), Mesh.from_polygons([keel]))


def balloon() -> Mesh:
    """A party balloon, 30 cm across, with its knot at zero."""
    neck = [(0, 0), (0.006, 0), (0.006, 0.012), (0.03, 0.03), (0.07, 0.062), (0.108, 0.1), (0.135, 0.14)]
    return lathe([*neck, *((x, y + 0.2) for x, y in arc(0.15, -10, 90, 10))], 32)


def boat_hull() -> Mesh:
    """What stands above the water of a dinghy 4.2 m long, with its bow toward +X."""
    deck = [(-2.1, -0.55), (0.2, -0.7), (1.4, -0.42), (2.1, 0), (1.4, 0.42), (0.2, 0.7), (-2.1, 0.55)]
    return prism(deck, 0.3).mapped(lambda p: (p[0], p[2] + 0.15, -p[1]))


def samples() -> dict[str, Nodes]:
    wall = (4.0, 2.5, 0.3)
    return {
        "crate.obj": {"Crate": box((1, 1, 1), (0, 0.5, 0))},
        "barrel.stl": {"Barrel": barrel()},
        "boat_hull.obj": {"Hull": boat_hull()},
        "container.glb": {"Container": box((12.192, 2.591, 2.438), (0, 1.2955, 0))},
        "road_sign.dae": road_sign(),
        "chair.ply": {"Chair": chair()},
        "car.fbx": car(),
        "sheet.obj": {"A4": sheet(0.297, 0.21)},
        "cup.stl": {"Cup": lathe(arc(0.05, -90, 0, 8), 32)},
        "wall.glb": cells("Wall", wall, scattered(wall, 300, 1), 0.002),
        "glass_pane.obj": glass_pane(),
        "timber.glb": timber(),
        "ball.stl": {"Ball": lathe(arc(0.0365, -90, 90, 16), 32)},
        "card.obj": {"Card": box((0.05, 0.0004, 0.2))},
        "shuttlecock.obj": shuttlecock(),
        "maple_seed.obj": maple_seed(),
        "boomerang.obj": {"Boomerang": boomerang()},
        "frisbee.obj": {"Frisbee": frisbee()},
        "paper_plane.obj": {"PaperPlane": paper_plane()},
        "balloon.obj": {"Balloon": balloon()},
    }


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent / "sample_assets"
    folder.mkdir(parents=True, exist_ok=True)
    for name, nodes in samples().items():
        (folder / name).write_bytes(WRITERS[Path(name).suffix](nodes))


if __name__ == "__main__":
    main()
