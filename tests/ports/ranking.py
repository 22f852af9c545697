#!/usr/bin/env -S python3 -B
"""Tests that predicted times rank three answers to each port of lesson 17 as a card does.

    ranking.py build FOLDER            builds them for the card, with the inputs of their last case
    ranking.py measure FOLDER RECORD   times them on the card, and writes the record
    ranking.py compare RECORD          predicts their times, and prints both. It needs no card
    ranking.py                         all three, in a temporary folder

The exit status is 1 if a port's answers come in another order. See docs/ports.md.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/lessons"))

import answers  # noqa: E402

LESSON = "17-your-own-port"
WARPUP = os.environ.get("WARPUP", str(ROOT / "build/bin/warpup"))
NVCC = os.environ.get("NVCC", "nvcc")
FIGURES = ("work_us", "allocating_us", "whole_us")

# Beside the solution: a right answer of another design, and a naive one.
OTHERS = {
    "k-means": ("one-launch", "one-loop-moved"),
    "lattice-flow": ("two-passes", "copies-every-step"),
    "dam-break": ("each-pair-once", "lists-on-host"),
    "ray-caster": ("launch-per-bounce", "launch-per-row"),
    "neutron-shield": ("block-per-batch", "launch-per-batch"),
    "faulty-gates": ("keeps-the-pointers", "launch-per-word"),
}
RANKED = [(port, name) for port, others in OTHERS.items() for name in ("solution", *others)]


def source_of(port: str, name: str) -> str:
    if name == "solution":
        return answers.read(answers.solution(f"{LESSON}/{port}"))
    return answers.select(ROOT / "tests/answers", f"{LESSON}/{port}/{name}")[0].source()


def keep_inputs(folder: Path, port: str) -> None:
    """Only a check of the student's own file keeps a case. Whether that passes does not matter."""

    def check(case: str) -> str:
        command = [WARPUP, "check", f"{LESSON}/{port}", "--backend", "sim", "--seed", "1"]
        done = subprocess.run([*command, "--case", case], cwd=ROOT, capture_output=True, text=True)
        return " ".join(done.stdout.split())

    report = check(re.findall(r"case 1 of (\d+)", check("1"))[0])
    shutil.copytree(ROOT / ".warpup/cases" / LESSON / port, folder / port)
    (folder / port / "arguments").write_text(re.findall(r"a program: (.*) One case", report)[0])


def compile_answer(folder: Path, port: str, name: str) -> None:
    solution = answers.solution(f"{LESSON}/{port}")
    source = folder / port / f"{name}.cu"
    source.write_text(source_of(port, name), encoding="utf-8")
    command = [NVCC, "-O2", "-arch=native", f"-I{ROOT}/common/include", str(source)]
    if solution.parent.name == port:
        command += ["-rdc=true", f"-I{solution.parent}"]
        command += [str(path) for path in solution.parent.glob("*.c*") if path != solution]
    command += [
        str(folder / "timed_main.o"),
        "-Xlinker=--wrap=main,--wrap=cudaMalloc,--wrap=cudaFree",
    ]
    command += [f"-L{os.environ.get('CUDA_LIB', '.')}", "-o", str(folder / port / name)]
    subprocess.run(command, check=True)


def build(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    timer = ROOT / "tests/ports/timed_main.cu"
    subprocess.run([NVCC, "-O2", "-c", timer, "-o", folder / "timed_main.o"], check=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda port: keep_inputs(folder, port), OTHERS))
        list(pool.map(lambda each: compile_answer(folder, *each), RANKED))


def measure(folder: Path, record: Path) -> None:
    times = {}
    for port, name in RANKED:
        command = [f"./{name}", *(folder / port / "arguments").read_text().split()]
        done = subprocess.run(
            command, cwd=folder / port, capture_output=True, text=True, check=True
        )
        times[f"{port}/{name}"] = dict(zip(FIGURES, map(float, done.stderr.split()), strict=True))
    query = ["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"]
    card = subprocess.check_output(query, text=True).splitlines()[0]
    host = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    whole = {"version": 1, "card": card, "host": host, "answers": times}
    record.write_text(json.dumps(whole, indent=1) + "\n")


def predict(port: str, name: str) -> Any:
    options = ("--profile", "--seed", "1")
    return answers.check(f"{LESSON}/{port}", source_of(port, name), options=options)[1]


def compare(record: Path) -> int:
    recorded = json.loads(record.read_text())
    print("| Port | Answer | Points | Predicted, µs | Of that, the host | Measured, µs | Ratio |")
    print("|---" * 7 + "|")
    misranked = []
    for port, others in OTHERS.items():
        pairs: list[tuple[float, float]] = []
        for name in ("solution", *others):
            result = predict(port, name)
            predicted, host = (result["profile"][key] for key in ("elapsed_us", "host_us"))
            measured = recorded["answers"][f"{port}/{name}"]["work_us"]
            names = ["" if pairs else f"`{port}`", f"`{name}`", str(result["score"])]
            times = [f"{us:.0f}" for us in (predicted, host, measured)]
            print("|", " | ".join([*names, *times, f"{predicted / measured:.2f}"]), "|")
            pairs.append((predicted, measured))
        if sorted(pairs) != sorted(pairs, key=lambda pair: pair[1]):
            misranked.append(port)
    print(f"\nPredicted for the {result['profile']['card']}. Measured on the {recorded['card']}.")
    print(f"In another order: {', '.join(misranked) or 'none'}.")
    return 1 if misranked else 0


def main() -> int:
    match sys.argv[1:]:
        case ["build", folder]:
            build(Path(folder).resolve())
        case ["measure", folder, record]:
            measure(Path(folder).resolve(), Path(record))
        case ["compare", record]:
            return compare(Path(record))
        case []:
            if not shutil.which("nvidia-smi"):
                print("skipped: there is no card")
                return 77
            with tempfile.TemporaryDirectory() as folder:
                build(Path(folder))
                measure(Path(folder), Path(folder, "record.json"))
                return compare(Path(folder, "record.json"))
        case _:
            print(__doc__, file=sys.stderr)
            return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
