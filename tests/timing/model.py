"""Each kernel of model.cu needs of its resource what a count on paper and the card's file give."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

CARD = {
    key: float(value)
    for key, value in re.findall(
        r"^(\w+) = ([-+.e\d]+)$", Path("common/cards/h100.ini").read_text(), re.MULTILINE
    )
}
WARPS = 264 * 8


def processor_us(cycles_of_a_warp: float) -> float:
    return WARPS * cycles_of_a_warp / CARD["processors"] / CARD["clock_ghz"] / 1000


NEEDS_US = {
    "empty": ("launch", CARD["launch_ns"] / 1000),
    "many_blocks": ("block-dispatch", (1 << 15) * CARD["block_dispatch_ns"] / 1000),
    "floats": ("fp32", processor_us(512 * CARD["float_cycles"] / 4)),
    "doubles": ("fp64", processor_us(512 * CARD["double_cycles"] / 4)),
    "sines": ("special-functions", processor_us(128 * CARD["sine_cycles"] / 4)),
    "one_bank": ("shared-memory", processor_us(32 * 32 * CARD["shared_pass_cycles"])),
    "one_address": ("atomics", WARPS * 32 * CARD["atomic_slice_ns"] / 1000),
    # ptxas saves 5 registers in each of 25 calls, and stores go through to L2.
    "recursion": ("l2", WARPS * 25 * 5 * 128 / CARD["l2_write_gb_s"] / 1000),
}


def profile(program: Path, **variables: str) -> dict[str, dict[str, Any]]:
    report = program.with_suffix(".json")
    settings = {"WARPUP_PROFILE": "1", "WARPUP_REPORT": str(report)} | variables
    subprocess.run([program], env=os.environ | settings, check=True, capture_output=True)
    return {each["kernel"]: each for each in json.loads(report.read_text())["profile"]["kernels"]}


def main(program: Path) -> None:
    compiler = os.environ["WARPUP"] + "-nvcc"
    subprocess.check_call([compiler, "tests/timing/model.cu", "-o", program])
    kernels = profile(program, WARPUP_JOBS="1")
    assert kernels == profile(program, WARPUP_JOBS="3", WARPUP_CHECKS="memory")

    for name, (resource, wanted_us) in NEEDS_US.items():
        found_us = kernels[name]["resources_us"][resource]
        assert abs(found_us / wanted_us - 1) < 0.25, f"{name}: {found_us}, not {wanted_us}"
        assert kernels[name]["predicted_us"] >= found_us
    for name in ("empty", "many_blocks", "one_bank", "one_address"):
        assert kernels[name]["limited_by"] == NEEDS_US[name][0], kernels[name]

    # The fill left the array in L2, so no step waits for DRAM.
    chase = kernels["chase"]
    assert chase["limited_by"] == "latency"
    assert CARD["l2_latency_ns"] < chase["resources_us"]["latency"] * 1000 / 256, chase
    assert CARD["dram_latency_ns"] > chase["resources_us"]["latency"] * 1000 / 256, chase

    assert 1 < kernels["by_ticket"]["predicted_us"] / kernels["by_index"]["predicted_us"] < 2

    # Five blocks of 44 KiB and 1 more fit in a processor's 228.
    assert abs(kernels["much_shared"]["occupancy"] - 5 * 8 / 64) < 0.01
    assert kernels["much_shared"]["occupancy_limited_by"] == "shared-memory"
    assert kernels["floats"]["occupancy"] == 1


with tempfile.TemporaryDirectory() as work:
    main(Path(work) / "model")
