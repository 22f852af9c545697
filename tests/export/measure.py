"""measure.py LIMIT_BYTES REPORT COMMAND...: writes, as JSON, what a whole process tree used.

The memory is sampled. The limit is enforced too, if a control group can be made below our own.
"""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path


def make_group(limit_bytes: int) -> Path | None:
    for line in Path("/proc/self/cgroup").read_text().splitlines():
        _, controllers, own = line.split(":", 2)
        if controllers not in ("memory", ""):
            continue
        group = Path(f"/sys/fs/cgroup/{controllers}{own}/warpup-{os.getpid()}")
        if not (group.parent / "cgroup.procs").exists():
            continue
        limit = group / ("memory.limit_in_bytes" if controllers else "memory.max")
        try:
            group.mkdir()
            limit.write_text(str(limit_bytes))
            return group
        except OSError:
            with contextlib.suppress(OSError):
                group.rmdir()
    return None


def sample(top: int, ticks: dict[int, int]) -> int:
    """Returns the resident bytes of the tree, and notes the CPU time of each process in it."""
    fields: dict[int, list[str]] = {}
    for name in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError):
            fields[int(name)] = Path(f"/proc/{name}/stat").read_text().rpartition(")")[2].split()
    tree = [top] if top in fields else []
    for pid in tree:
        tree.extend(child for child, own in fields.items() if int(own[1]) == pid)
        ticks[pid] = int(fields[pid][11]) + int(fields[pid][12])
    return sum(int(fields[pid][21]) for pid in tree) * os.sysconf("SC_PAGESIZE")


def main() -> int:
    group = make_group(int(sys.argv[1]))
    join = ["sh", "-c", 'echo $$ >"$0" && exec "$@"', str(group / "cgroup.procs")] if group else []
    ticks: dict[int, int] = {}
    peak_bytes = 0
    try:
        with subprocess.Popen([*join, *sys.argv[3:]]) as child:
            while child.poll() is None:
                peak_bytes = max(peak_bytes, sample(child.pid, ticks))
                time.sleep(0.05)
    finally:
        if group:
            group.rmdir()
    # Sampling misses short processes, and waiting those whose parent did not wait.
    waited = os.times().children_user + os.times().children_system
    cpu_seconds = max(waited, sum(ticks.values()) / os.sysconf("SC_CLK_TCK"))
    used = {"peak_bytes": peak_bytes, "cpu_seconds": cpu_seconds, "enforced": group is not None}
    Path(sys.argv[2]).write_text(json.dumps(used) + "\n")
    return child.returncode


if __name__ == "__main__":
    sys.exit(main())
