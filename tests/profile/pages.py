"""Each kernel of slow.cu gets its one note and its fast twin none, and the pages fit a screen."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

SOURCE = Path("tests/profile/slow.cu")
# For each pair: words of its note, and what must limit the slow kernel.
PAIRS = {
    "scattered": ("these loads move 8 times the bytes", "l1 l2 dram"),
    "banks": ("take 32 times the passes", "shared-memory"),
    "constant": ("split 32 ways", "constant-memory"),
    "atomics": ("these atomics queue", "atomics"),
    "shared-atomics": ("a warp takes 32 turns", "shared-memory latency"),
    "local": ("in local memory", "l1 l2 latency"),
    "divergent": ("only 5 of a warp's 32 threads", "fp32 issue"),
    "doubles": ("turns floats into doubles", "special-functions fp64"),
    "few-blocks": ("a grid of 2 blocks", "latency"),
    "small-blocks": ("blocks of 8 threads", "block-dispatch"),
    "shared": ("only 8 warps of this kernel, for lack of shared memory", "latency"),
    "registers": ("only 8 warps of this kernel, for lack of registers", "latency"),
    "launches": ("longer to start than to run", "launch"),
}


def run(program: Path, *arguments: str, **settings: str) -> tuple[str, Any]:
    report = program.with_suffix(".json")
    usual = {"WARPUP_PROFILE": "1", "WARPUP_CARD": "h200", "WARPUP_REPORT": str(report)}
    environment = {**os.environ, **usual, **settings}
    done = subprocess.run([program, *arguments], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stderr, json.loads(report.read_text())


def cost_us(message: str) -> float:
    found = re.search(r"about ([\d.]+) (\S*) ?of the [\d.]+ (\S+)$", message)
    assert found, message
    return float(found[1]) * {"µs": 1, "ms": 1000}[found[2] or found[3]]


def check_page(page: str, profile: Any) -> None:
    for line in page.split("\n" + str(SOURCE))[0].splitlines():
        assert len(line) <= 80 and line == line.rstrip(), f"this does not fit: {line!r}"
    assert f"{profile['card']}, predicted" in page and "It is limited by" in page, page
    kernel = profile["kernels"][0]
    assert kernel["gflop_s"] <= kernel["roof_gflop_s"] * 2, kernel
    assert ("Roofline" in page) == (kernel["gflop_s"] > 0), page
    by_line = sum(line["predicted_us"] for line in profile["lines"])
    for total in by_line, kernel["predicted_us"] + profile["copies_us"]:
        assert abs(total - profile["predicted_us"]) < 0.01, "the parts do not add up"


def find_mistakes(program: Path, name: str) -> list[str]:
    words, limits = PAIRS[name]
    lines = SOURCE.read_text().splitlines()
    marked = next(i + 1 for i, line in enumerate(lines) if line.endswith(f"; // {name}"))
    page, slow = run(program, name, "slow")
    twin_page, fast = run(program, name, "fast")
    check_page(page, slow["profile"])
    check_page(twin_page, fast["profile"])
    kernel = slow["profile"]["kernels"][0]
    gain_us = kernel["predicted_us"] - fast["profile"]["kernels"][0]["predicted_us"]
    notes = [(note["kind"], note["line"], note["message"]) for note in slow["notes"]]
    print(f"{name}: the twin gains {gain_us:.1f} µs; {notes}")
    claims = {
        "the twin has a note": not fast["notes"],
        f"it is limited by {kernel['limited_by']}": kernel["limited_by"] in limits.split(),
        "its note is wrong": len(notes) == 1
        and notes[0][:2] == ("slow", marked)
        and words in notes[0][2],
        "the cost is not what the twin gains": bool(notes)
        and 0.4 < cost_us(notes[0][2]) / gain_us < 2.5,
        "the page lacks the line": lines[marked - 1].strip()[:20] in page.split("Counts")[0]
        or "<<<" in lines[marked - 1],
    }
    return [f"{name}: {mistake}" for mistake, holds in claims.items() if not holds]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "slow")
        nvcc = Path(os.environ["WARPUP"]).with_name("warpup-nvcc")
        subprocess.run([nvcc, "-O2", SOURCE, "-o", program], check=True)
        mistakes = [mistake for name in PAIRS for mistake in find_mistakes(program, name)]
        assert not mistakes, "\n".join(mistakes)
        assert not run(program, "atomics", "slow", WARPUP_MUTE="slow")[1]["notes"]
        assert not run(program, "atomics", "slow", WARPUP_PROFILE="0")[1]["notes"]


if __name__ == "__main__":
    main()
