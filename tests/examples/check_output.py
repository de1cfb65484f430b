"""Runs an example, and holds the numbers that it prints against closed forms and published values.

usage: check_output.py readme|forces|drop|c_engine|tornado|street PROGRAM [ARGUMENT...]
Where no source is named, a coefficient is from tools/accuracy/wind_tunnel.tsv.
"""
import math
import re
import subprocess
import sys

GRAVITY = 9.81
HALF_DENSITY = 1.225 / 2
CUBE_DRAG = 1.05


def within(what: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        sys.exit(f"{what} is {value:.4g}, and should lie from {low:.4g} to {high:.4g}")


def near(what: str, value: float, expected: float, share: float) -> None:
    within(what, value, expected * (1 - share), expected * (1 + share))


def readme(output: str) -> None:
    near("the drag of a 1 m cube at 20 m/s", float(output.split()[0]), HALF_DENSITY * 400 * CUBE_DRAG, 0.15)


def forces(output: str) -> None:
    wind = (16, 6, 10.4)
    speed = math.hypot(*wind)
    pressure = HALF_DENSITY * speed**2
    rows = {name: [float(word) for word in words] for name, *words in map(str.split, output.splitlines()[1:])}

    def drag(name: str) -> float:
        return sum(force * part for force, part in zip(rows[name], wind)) / speed

    for name in rows:
        within(f"the drag of {name}", drag(name), 1e-9, math.inf)
    # At this Reynolds number, 100,000, a golf ball has 0.24, and a baseball is in the middle of its crisis.
    for name, coefficient in ("ball", 0.24), ("baseball", 0.4):
        near(f"the drag of {name}", drag(name), pressure * math.pi * 0.0365**2 * coefficient, 0.2)
        near(f"the whole force on {name}", math.hypot(*rows[name][:3]), drag(name), 0.005)
        within(f"the torque on {name}", math.hypot(*rows[name][3:]), 0, 0.005)

    # A slanted cube lies between a sphere and a cube face on, over its silhouette.
    within("the crate's drag coefficient", drag("crate") / (pressure * sum(wind) / speed), 0.47, CUBE_DRAG)
    # Both plates are nearly square. The sheet meets the wind at 17° (Pelletier), and the pane at 31° (Eiffel).
    near("the normal force on the sheet", rows["sheet"][1], pressure * 0.297 * 0.21 * 0.64, 0.25)
    near("the normal force on the pane", rows["glass_pane"][2], pressure * 1.5 * 1.2 * 1.31, 0.25)
    # A plate's centre of pressure lies upwind of its middle, by at most a quarter of the chord.
    within("the pane's lever, in chords", rows["glass_pane"][4] / rows["glass_pane"][2] / 1.5, 0.05, 0.25)


def drop(output: str) -> None:
    speeds = {int(time): float(speed) for time, speed in re.findall(r"(\d+) s +(\S+) m/s", output)}
    terminal = speeds[10]
    near("the terminal speed", terminal, math.sqrt(20 * GRAVITY / (HALF_DENSITY * CUBE_DRAG)), 0.08)
    # A cube holds its volume of air, and carries 0.64 as much around it.
    gravity = GRAVITY * 20 / (20 + 1.64 * 2 * HALF_DENSITY)
    for time in range(0, 10, 2):
        near(f"the speed at {time} s", speeds[time], terminal * math.tanh(gravity * time / terminal), 0.02)


def c_engine(output: str) -> None:
    drop("0 s 0 m/s\n" + output)
    values = {label: float(value) for label, value in re.findall(r"(.+): (\S+)", output)}
    near("the drag at the terminal speed", values["drag"], 20 * GRAVITY, 0.01)
    within("the height after the rollback", values["height after the rollback"], values["height"], values["height"])


def tornado(output: str) -> None:
    def numbers(label: str) -> list[int]:
        line = next(line for line in output.splitlines() if line.startswith(label))
        return [int(number) for number in re.findall(r"\d+", line.removeprefix(label))]

    for group in "containers, 3,750 kg", "props", "broken timber":
        bodies, woke, aloft = numbers(group)
        within(f"the count of {group} aloft", aloft, bodies // 2 + 1, bodies)
        within(f"the count of {group} that woke", woke, aloft, bodies)
    within("the count that woke beyond the funnel", numbers("900 m away")[1], 0, 0)
    # No less than holds a container up, broadside and with an endless strip's coefficient of 2. No more than the
    # tornado's own bound.
    least = math.sqrt(3750 * GRAVITY / (HALF_DENSITY * 2 * 12.192 * 2.591))
    within("the fastest wind", numbers("fastest wind met:")[0], least, 103)


def street(output: str) -> None:
    def times(label: str) -> list[float]:
        line = next(line for line in output.splitlines() if line.startswith(label))
        return [float(number) for number in line.split()[-2:]]

    windward, boards = times("cartons to windward")[0], times("boards of the house")[0]
    within("the time at which the first carton leaves", windward, 1, boards)
    within("the time at which the first sheltered carton leaves", times("cartons to leeward")[0], windward, 16)
    # The wind that tears the boards off is ten times what lifts paper.
    within("the time at which the first paper leaves", times("paper in the house")[0], boards - 0.3, boards + 2)


def main() -> None:
    check = {"readme": readme, "forces": forces, "drop": drop, "c_engine": c_engine, "tornado": tornado,
             "street": street}[sys.argv[1]]
    done = subprocess.run(sys.argv[2:], stdout=subprocess.PIPE, encoding="utf-8")
    print(done.stdout, flush=True)
    if done.returncode != 0:
        sys.exit(f"{sys.argv[2]} exited with status {done.returncode}")
    check(done.stdout)


if __name__ == "__main__":
    main()
