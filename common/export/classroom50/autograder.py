"""Classroom 50 runs this in the student's checkout, and then reads result.json.

Any exit status but 0 makes the submission an error, which is no grade and replaces none.
"""

from __future__ import annotations

import json
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

RESULT = Path("result.json")
RELEASE_BODY = Path("release-body.md")
# GitHub refuses a release whose body has over 125,000 characters.
FEEDBACK_LIMIT = 100_000


def remove(path: Path) -> None:
    """The student may have committed anything under this name, even a link."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def grade() -> Any:
    """Returns the result, or None if the grader did not get as far as writing one."""
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, RESULT)
        script = Path(__file__).resolve().with_name("grade.sh")
        subprocess.run(["bash", str(script), str(Path.cwd()), str(draft)], check=False)
        return json.loads(draft.read_bytes()) if draft.exists() else None


def as_code_block(words: str) -> str:
    longest = max((len(run) for run in re.findall("`+", words)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}text\n{words}\n{fence}\n"


def publish(result: Any) -> None:
    feedback = "\n\n".join([result["output"], *(test["output"] for test in result["tests"])])
    token = secrets.token_hex(16)
    log = f"::stop-commands::{token}\n{feedback}\n::{token}::\n"
    sys.stdout.buffer.write(log.encode())
    sys.stdout.flush()

    heading = f"### Warpup: {result['score']} of {result['max-score']} points\n\n"
    # A fence may be as long as the longest run of marks inside it, so long runs are cut.
    shown = re.sub("`{8,}", "`" * 8, feedback)[:FEEDBACK_LIMIT]
    RELEASE_BODY.write_text(heading + as_code_block(shown), encoding="utf-8")
    RESULT.write_text(json.dumps(result, indent=2) + "\n", encoding="utf-8")


def main() -> int:
    remove(RESULT)
    remove(RELEASE_BODY)
    result = grade()
    if result is not None:
        publish(result)
    if result is None or any(test["needs-review"] for test in result["tests"]):
        print("::error title=Needs review::Warpup could not judge every exercise. It is no grade.")
        return 3
    return 0


if __name__ == "__main__":
    sys.exit(main())
