"""Events give predicted times: the same in every run, and in the order that a card would."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

CARD = dict(re.findall(r"^(\w+) = (.*)$", Path("common/cards/h200.ini").read_text(), re.MULTILINE))
MIB = 1 << 20


def us(key: str) -> float:
    return float(CARD[key]) / 1000


def moving_us(size_bytes: int, key: str) -> float:
    return size_bytes / float(CARD[key]) / 1000


def run(program: Path, **variables: str) -> dict[str, float]:
    environment = os.environ | {"WARPUP_CARD": "h200"} | variables
    output = subprocess.check_output([program], env=environment, text=True)
    return {name: float(time) for name, time in map(str.split, output.splitlines())}


def near(found: float, wanted: float, slack: float = 0.11) -> None:
    assert abs(found - wanted) <= slack, f"expected {wanted} within {slack}, found {found}"


def kernels_share_the_card_unless_they_fill_it(t: dict[str, float]) -> None:
    busy = t["small"] - us("launch_ns")
    assert busy > 4 * us("launch_ns")
    assert t["small"] == t["small/in-a-stream"] == t["small/slow-host"] == t["small/queued"]
    near(t["small/one-stream"], t["small"] + us("launch_gap_ns") + busy, 0.2)
    near(t["small/two-streams"], t["small"] + us("launch_issue_ns"))
    assert t["small/linked"] == t["small/one-stream"]
    assert t["small/held-up"] == t["small/not-held-up"] > t["small/one-stream"]
    near(t["full/two-streams"], 2 * t["full"] - us("launch_ns"), 0.5)
    assert t["children/one-stream"] > 2 * t["children/side-by-side"] > 2 * us("child_ns")


def the_host_limits_small_launches_unless_they_are_a_graph(t: dict[str, float]) -> None:
    near(t["row/5000"] - t["row/24"], 4976 * us("launch_issue_ns"), 0.5)
    assert 24 * us("node_gap_ns") < t["row/graph"] < t["row/24"] / 2


def copies_overlap_only_on_different_engines(t: dict[str, float]) -> None:
    copying = moving_us(MIB, "upload_gb_s")
    near(t["up"], us("upload_ns") + copying)
    near(t["up/up"], t["up"] + us("upload_gap_ns") + copying, 0.2)
    assert t["up"] < t["up/down"] < 1.3 * t["up"]
    near(t["up/kernel"], max(t["up"], us("upload_issue_ns") + t["small"]))
    assert t["pageable"] > moving_us(MIB, "pageable_upload_gb_s") > 2 * copying
    near(t["pageable/kernel"], t["pageable"] + t["small"] - us("event_issue_ns"), 0.2)


def the_hosts_memory_is_far_from_kernels(t: dict[str, float]) -> None:
    assert t["mapped"] > moving_us(MIB, "mapped_gb_s")
    assert t["managed/first"] > us("page_fault_ns") + moving_us(MIB, "migration_gb_s")
    assert t["managed/again"] < 2 * us("launch_ns")


def main(folder: Path) -> None:
    program, report = folder / "events", folder / "report.json"
    compiler = os.environ["WARPUP"] + "-nvcc"
    subprocess.check_call([compiler, "-rdc=true", "tests/timing/events.cu", "-o", program])
    times = run(program)
    print(times)
    assert times == run(program, WARPUP_REPORT=str(report), WARPUP_JOBS="3")
    kernels_share_the_card_unless_they_fill_it(times)
    the_host_limits_small_launches_unless_they_are_a_graph(times)
    copies_overlap_only_on_different_engines(times)
    the_hosts_memory_is_far_from_kernels(times)

    whole = json.loads(report.read_text())
    near(whole["launches"][1]["predicted_us"], times["small"], 0.051)
    upload = next(copy for copy in whole["copies"] if copy["route"] == "pinned-to-device")
    near(upload["predicted_us"], times["up"], 0.051)
    assert upload["bytes"] == MIB and whole["card"] == CARD["name"]
    assert sum(times.values()) < whole["predicted_us"] < 3 * sum(times.values())


with tempfile.TemporaryDirectory() as work:
    main(Path(work))
