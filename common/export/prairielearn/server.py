"""Gives each student a name to make their variants from, since the grader is told no other."""

from __future__ import annotations

import random
from typing import Any


def generate(data: dict[str, Any]) -> None:
    # PrairieLearn seeds this, and keeps the result for all of one student's submissions.
    data["params"]["student"] = f"pl-{random.randrange(10**8):08}"
