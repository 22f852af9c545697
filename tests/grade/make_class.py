"""Makes a class that has answered lesson 03, with the grades that it should get.

Every file differs from every other in its code, so no compile can be saved. FOLDER gets
submissions/, assignment.ini, secret and expected.csv. Every fifth student hands in a zip.
"""

import argparse
import csv
import random
import re
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path

from classroom import ROOT, edited, write

LESSON = "03-device-memory"
EXERCISES = ("unallocated-host", "bytes-not-counts", "missing-ampersand", "copy-back", "free-once")

POINTS, POINTS_FOR_RESULTS = 10, 6
ASSIGNMENT = f"""version = 1
lessons = {", ".join(f"{LESSON}/{name}" for name in EXERCISES)}
[points]
default = {POINTS}
[credit]
device = 0
results = {POINTS_FOR_RESULTS}
clean = {POINTS - POINTS_FOR_RESULTS}
budget = 0
"""

LAUNCH_CHECK = "CUDA_CHECK(cudaGetLastError());"
LEAK = "void *d_spare; CUDA_CHECK(cudaMalloc(&d_spare, 64));"


@dataclass(frozen=True)
class Kind:
    """One sort of answer: how often it comes, what it earns, and the edit to the solution."""

    name: str
    share: int
    points: int
    old: str = ""
    new: str = ""


KINDS = (
    Kind("right", 60, POINTS),
    Kind("wrong-sign", 8, 0, "y -= ", "y += "),
    Kind("wrong-guard", 7, POINTS_FOR_RESULTS, "if (i < n)", "if (i <= n)"),
    Kind("wrong-syntax", 4, 0, "threadIdx.x;", "threadIdx.x"),
    Kind("wrong-leak", 7, POINTS_FOR_RESULTS, LAUNCH_CHECK, LAUNCH_CHECK + LEAK),
    Kind("missing", 12, 0),
    Kind("endless-host", 1, 0, LAUNCH_CHECK, "for (volatile int k = 0; k < n; k = 0) {}"),
    Kind(
        "endless-kernel", 1, 0, "if (i < n)", "for (volatile int k = 0; k < n; k = 0) {} if (i < n)"
    ),
)


@dataclass(frozen=True)
class Answer:
    student: str
    exercise: str
    kind: Kind
    source: str

    @property
    def file(self) -> str:
        return f"{LESSON}/{self.exercise}.cu"


def draw_answers(student_count: int, seed: int) -> list[Answer]:
    chance = random.Random(seed)
    count = student_count * len(EXERCISES)
    # Each kind comes at least once, however small the class, as far as there is room.
    kinds = [*KINDS, *chance.choices(KINDS, [kind.share for kind in KINDS], k=count)][:count]
    chance.shuffle(kinds)
    answers = []
    for number, kind in enumerate(kinds):
        exercise = EXERCISES[number % len(EXERCISES)]
        source = (ROOT / "solutions" / LESSON / f"{exercise}.cu").read_text()
        source = edited(source, "BLOCK_SIZE = 128", f"BLOCK_SIZE = {32 * chance.randint(2, 16)}")
        source = re.sub(r"\bfall\b", f"fall_{number}", edited(source, kind.old, kind.new))
        answers.append(Answer(f"student-{number // len(EXERCISES) + 1:03}", exercise, kind, source))
    assert len({answer.source for answer in answers}) == count
    return answers


def hand_in(folder: Path, answers: list[Answer], with_endless: bool = True) -> None:
    """Replaces FOLDER/submissions."""
    submissions = folder / "submissions"
    shutil.rmtree(submissions, ignore_errors=True)
    submissions.mkdir()
    left_out = ("missing",) if with_endless else ("missing", "endless")
    for number, student in enumerate(sorted({answer.student for answer in answers}), 1):
        files = {"README.md": "Lesson 03.\n"}
        for answer in answers:
            if answer.student == student and not answer.kind.name.startswith(left_out):
                files[f"lessons/{answer.file}"] = answer.source
        if number % 5:
            write(submissions / student, files)
            continue
        with zipfile.ZipFile(submissions / f"{student}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, source in files.items():
                archive.writestr(f"homework/{name}", source)


def expected_rows(answers: list[Answer]) -> list[list[str]]:
    rows = [["student", "score", "max_score", *(f"{LESSON}/{name}" for name in EXERCISES)]]
    for student in sorted({answer.student for answer in answers}):
        points = [answer.kind.points for answer in answers if answer.student == student]
        rows.append([student, *map(str, [sum(points), POINTS * len(points), *points])])
    return rows


def make_class(folder: Path, student_count: int, seed: int) -> list[Answer]:
    """`folder` is new, or holds a class that was made here before."""
    if folder.exists() and any(folder.iterdir()) and not (folder / "expected.csv").exists():
        raise SystemExit(f"{folder} holds other files. Name a new folder.")
    answers = draw_answers(student_count, seed)
    write(folder, {"assignment.ini": ASSIGNMENT, "secret": f"the secret of class {seed}\n"})
    with open(folder / "expected.csv", "w", newline="") as table:
        csv.writer(table, lineterminator="\n").writerows(expected_rows(answers))
    hand_in(folder, answers)
    return answers


def add_class_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--students", type=int, default=300, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    add_class_options(parser)
    options = parser.parse_args()
    make_class(options.folder, options.students, options.seed)
