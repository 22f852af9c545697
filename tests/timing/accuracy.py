"""Compares the times that the simulator predicts with those that record.sh took on a card."""

import argparse
import csv
import itertools
import math
import os
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
BUILD = HERE.parent.parent / "build"
WIDE_FACTOR = 1.6
# Closer than this, two cases change places from one run on a card to the next.
TIE_FACTOR = 1.1


class Case(NamedTuple):
    program: str
    name: str
    measured_us: float
    predicted_us: float

    @property
    def ratio(self) -> float:
        return self.predicted_us / self.measured_us

    @property
    def is_wide(self) -> bool:
        return not 1 / WIDE_FACTOR <= self.ratio <= WIDE_FACTOR


def predict(program: str, card: str) -> dict[str, float]:
    source, built = HERE / program, (BUILD / "timing" / program).with_suffix("")
    if not built.exists() or built.stat().st_mtime < source.stat().st_mtime:
        built.parent.mkdir(parents=True, exist_ok=True)
        subprocess.check_call(
            [BUILD / "bin/warpup-nvcc", "-O2", "-arch=sm_90", source, "-o", built]
        )
    environment = os.environ | {"WARPUP_CARD": card, "WARPUP_CHECKS": "memory"}
    output = subprocess.check_output([built], env=environment, text=True)
    return {name: float(time) for name, time in map(str.split, output.splitlines())}


def cases_of(record: Path, card: str, prefixes: tuple[str, ...]) -> Iterator[Case]:
    _, *rows = csv.reader(record.read_text().splitlines(), delimiter="\t")
    for program, own_rows in itertools.groupby(rows, lambda row: row[0]):
        if program.startswith(prefixes):
            predicted = predict(program, card)
            for _, name, *runs in own_rows:
                yield Case(program, name, statistics.median(map(float, runs)), predicted[name])


def pairs_of(cases: list[Case]) -> list[tuple[Case, Case]]:
    """Two ways to do one job share the name before the slash. The faster comes first."""
    return [
        (fast, slow)
        for fast, slow in itertools.permutations(cases, 2)
        if (fast.program, fast.name.split("/")[0]) == (slow.program, slow.name.split("/")[0])
        and fast.measured_us * TIE_FACTOR <= slow.measured_us
    ]


def summarise(title: str, cases: list[Case]) -> None:
    pairs = pairs_of(cases)
    swapped = [(fast, slow) for fast, slow in pairs if fast.predicted_us >= slow.predicted_us]
    print(
        f"{title}: median error {statistics.median(abs(case.ratio - 1) for case in cases):.1%}, "
        f"{sum(not case.is_wide for case in cases)} of {len(cases)} within a factor of "
        f"{WIDE_FACTOR}, {len(pairs) - len(swapped)} of {len(pairs)} pairs in order"
    )
    for fast, slow in swapped:
        print(f"  out of order: {fast.name} and {slow.name}")


def plot(cases: list[Case]) -> str:
    size, margin = 460, 70
    times = [time for case in cases for time in (case.measured_us, case.predicted_us)]
    low, high = min(times) / WIDE_FACTOR, max(times) * WIDE_FACTOR

    def x(us: float) -> float:
        return round(margin + size * math.log(us / low) / math.log(high / low), 1)

    def y(us: float) -> float:
        return round(size + margin + 10 - x(us), 1)

    band = [(low, low), (low * WIDE_FACTOR, low), (high, high / WIDE_FACTOR), (high, high)]
    band += [(high / WIDE_FACTOR, high), (low, low * WIDE_FACTOR)]
    whole, middle = size + margin + 30, math.sqrt(low * high)
    shapes = [
        f'<rect width="{whole}" height="{whole}" fill="white"/>',
        f'<polygon points="{" ".join(f"{x(a)},{y(b)}" for a, b in band)}" fill="#e8eef7"/>',
        f'<path d="M{x(low)} {y(high)}V{y(low)}H{x(high)}M{x(low)} {y(low)}L{x(high)} {y(high)}"'
        ' fill="none" stroke="#777"/>',
        f'<text x="{x(middle)}" y="{y(low) + 50}">Measured, µs</text>',
        f'<text transform="translate(18 {y(middle)}) rotate(-90)">Predicted, µs</text>',
    ]
    for tick in (step * 10**power for power in range(6) for step in (1, 3)):
        if low <= tick <= high:
            shapes.append(f'<text x="{x(tick)}" y="{y(low) + 22}">{tick}</text>')
            shapes.append(f'<text x="{x(low) - 22}" y="{y(tick) + 5}">{tick}</text>')
    for case in cases:
        shapes.append(
            f'<circle cx="{x(case.measured_us)}" cy="{y(case.predicted_us)}" r="4" '
            f'fill="{"#c0392b" if case.is_wide else "#1f5fa8"}"><title>{case.name}</title></circle>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{whole}" height="{whole}" '
        'font-family="sans-serif" font-size="14" text-anchor="middle">\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("record", type=Path, help="such as tests/timing/recorded/h200.tsv")
    parser.add_argument("programs", nargs="*", default=[""], help="such as seen/ or seen/sums")
    parser.add_argument("--card", help="by default, the one that the record is named after")
    parser.add_argument("--plot", type=Path, help="an SVG file to draw the cases in")
    parser.add_argument("--most-error", type=float, default=math.inf, help="fail above this median")
    options = parser.parse_args()

    card = options.card or options.record.stem
    cases = list(cases_of(options.record, card, tuple(options.programs)))
    print(f"{'case':32}{'measured':>10}{'predicted':>10}{'ratio':>7}")
    for case in cases:
        print(f"{case.name:32}{case.measured_us:10.1f}{case.predicted_us:10.1f}{case.ratio:7.2f}")
    for folder, own_cases in itertools.groupby(cases, lambda case: Path(case.program).parent):
        summarise(str(folder), list(own_cases))
    if options.plot:
        options.plot.write_text(plot(cases))
    if statistics.median(abs(case.ratio - 1) for case in cases) > options.most_error:
        raise SystemExit(f"The median error is above {options.most_error:.0%}.")


main()
