#!/usr/bin/env -S python3 -B
"""Checks that test answers get the verdicts that they expect. See docs/writing-a-lesson.md.

Exit status: 0 they do, 1 one does not, 2 an answer is badly written or no longer fits its solution.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from patch import Unusable, apply, find

ROOT = Path(__file__).resolve().parents[2]
HEADING = re.compile(r"\[([a-z0-9-]+)(?:, quick)?\] ([a-z-]+): \S.*")
NEAR_MISS = re.compile(r"leak|race|out-of-bounds|bad-.*|divergent-barrier|over-budget")
NOTES = ("not-a-number", "suspicious", "off-topic")


@dataclass
class Answer:
    exercise: str
    name: str
    kind: str
    says: list[str] = field(default_factory=list)
    whole_file: str = ""
    base: "Answer | None" = None
    edits: list[str] = field(default_factory=list)
    fault: str = ""
    notes: list[str] = field(default_factory=list)
    score: int | None = None
    file: str = ""

    def source(self) -> str:
        if not (self.whole_file or self.edits or self.base and self.base.whole_file):
            raise Unusable("it changes nothing")
        # A teacher's whole files from the first release need not name any words.
        if not self.says and not self.whole_file and self.kind != "passed":
            raise Unusable("a wrong answer needs a line 'Says: words of its report'")
        if self.whole_file:
            return self.whole_file
        base = self.base.source() if self.base else read(solution(self.exercise, self.file))
        lines = apply(base, self.edits)
        if self.fault:
            lines[find(lines, self.fault)] += " // FAULT"
        mark = "#" if self.file == "Makefile" else "//"
        return "\n".join([f"{mark} Expect {self.kind}: {self.name}", *lines, ""])


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig")


def solution_folder(exercise: str) -> Path:
    """Only a port with a Makefile has one."""
    return Path(os.environ.get("WARPUP_COURSE", ROOT), "solutions", exercise)


def solution(exercise: str, file: str = "") -> Path:
    """The solution's file. Of several it is `file`, or else the first in CUDA."""
    folder = solution_folder(exercise)
    if folder.is_dir():
        return folder / file if file else min(folder.glob("*.cu"))
    for ending in (".cu", ".c"):
        path = folder.with_name(folder.name + ending)
        if path.exists():
            return path
    raise Unusable(f"{exercise} has no solution")


def lesson_file(exercise: str, name: str) -> Path:
    """A file in the lesson's folder, or the untouched starter, which `make` keeps."""
    lesson = solution_folder(exercise).parent
    if name == "the starter":
        return lesson.parents[1] / ".warpup/starters" / lesson.name / solution(exercise).name
    return lesson.parents[1] / "lessons" / lesson.name / name


def read_patches(path: Path) -> list[Answer]:
    answers: dict[str, Answer] = {}
    answer = None
    for number, line in enumerate(read(path).splitlines(), 1):
        key, _, value = line.rstrip().partition(": ")
        if (heading := HEADING.fullmatch(line)) and heading[1] not in answers:
            answer = Answer(f"{path.parent.name}/{path.stem}", heading[1], heading[2])
            answers[answer.name] = answer
        elif answer and line[:2] in ("- ", "~ ", "@ ", "+ ", "+"):
            answer.edits.append(line)
        elif answer and key == "Says":
            answer.says.append(value)
        elif answer and key == "Note" and value in NOTES:
            answer.notes.append(value)
        elif answer and key == "File" and solution(answer.exercise, value).is_file():
            answer.file = value
        elif answer and key == "Score" and value.isdigit():
            answer.score = int(value)
        elif answer and key == "Fault":
            answer.fault = value
        elif answer and key == "From" and value in answers and value != answer.name:
            answer.base, answer.file = answers[value], answers[value].file
        elif answer and key == "From" and (file := lesson_file(answer.exercise, value)).is_file():
            answer.base = replace(answer, whole_file=read(file))
        elif line.strip():
            raise Unusable(
                f"{path}:{number}: expected '[new-name] KIND: why', 'Says: words', "
                f"'From: earlier-name', 'Fault: code', 'Note: kind' or an edit, and found: {line}"
            )
    return list(answers.values())


def read_whole_file(path: Path) -> Answer:
    source = read(path)
    heading = re.match(r"// Expect ([a-z-]+):", source)
    if not heading:
        raise Unusable(f"{path} must begin with '// Expect KIND: why'")
    says = re.findall(r"^// Says: (.*\S)", source, re.M)
    return Answer("/".join(path.parts[-3:-1]), path.stem, heading[1], says, whole_file=source)


def select(folder: Path, which: str) -> list[Answer]:
    lesson, exercise, name = [*which.split("/"), "", ""][:3]
    pattern = f"{lesson}*/{exercise or '*'}"
    patches = [a for path in sorted(folder.glob(f"{pattern}.txt")) for a in read_patches(path)]
    files = [path for path in sorted(folder.glob(f"{pattern}/*")) if path.suffix in (".c", ".cu")]
    return [a for a in [*patches, *map(read_whole_file, files)] if name in ("", a.name)]


def check(
    exercise: str, source: str, name: str = "", options: tuple[str, ...] = ()
) -> tuple[int, Any]:
    """The exit status of `warpup check` for that source, and what it says of the exercise."""
    with tempfile.TemporaryDirectory() as folder:
        solutions = solution_folder(exercise).parents[1]
        file = Path(folder, solution(exercise, name).relative_to(solutions))
        if solution_folder(exercise).is_dir():
            shutil.copytree(solution_folder(exercise), file.parent)
        file.parent.mkdir(exist_ok=True)
        file.write_text(source, encoding="utf-8")
        command = [os.environ.get("WARPUP", str(ROOT / "build/bin/warpup")), "check", exercise]
        command += ["--from", folder, "--backend", "sim", "--format", "json", *options]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if not done.stdout:
        raise Unusable(f"warpup gave no verdict: {done.stderr}")
    return done.returncode, json.loads(done.stdout)["exercises"][0]


def words_of(result: Any) -> str:
    keys = ("case", "case_detail", "message", "detail")
    parts = [finding[key] for finding in result["findings"] + result["notes"] for key in keys]
    return "\n".join(filter(None, [*parts, result["error"]]))


def surprises(answer: Answer, status: int, result: Any) -> Iterator[str]:
    notes = result["notes"] if answer.kind in NOTES else []
    first = (result["findings"] or notes or [{"kind": result["status"], "line": 0}])[0]
    passes = answer.kind in ("passed", *NOTES)
    if first["kind"] != answer.kind:
        yield f"expected {answer.kind}, found {first['kind']}"
    is_off_topic = any(note["kind"] == "off-topic" for note in result["notes"])
    if is_off_topic and "off-topic" not in (answer.kind, *answer.notes):
        yield "it was told that it avoids the lesson"
    for kind in answer.notes:
        if all(note["kind"] != kind for note in result["notes"]):
            yield f"expected a note of the kind {kind}"
    if status != (0 if passes else 3 if answer.kind == "unsupported" else 1):
        yield f"warpup exited with status {status}"
    full = result["max_score"]
    lowest = full if passes else 0
    highest = full - 1 if NEAR_MISS.fullmatch(answer.kind) else lowest
    if answer.score is not None:
        lowest = highest = answer.score
    if not lowest <= result["score"] <= highest:
        yield f"it scored {result['score']} of {full}"
    for words in answer.says:
        if words not in words_of(result):
            yield f"expected the words: {words}"
    for number, line in enumerate(answer.source().splitlines(), 1):
        if line.endswith("// FAULT") and first["line"] != number:
            yield f"expected the finding on line {number}, found it on line {first['line']}"


def try_answer(answer: Answer, show_report: bool) -> bool:
    status, result = check(answer.exercise, answer.source(), answer.file)
    found = list(surprises(answer, status, result))
    print(f"{answer.exercise}/{answer.name}: {'FAILED: ' + '; '.join(found) if found else 'ok'}")
    if found or show_report:
        print(words_of(result))
    sys.stdout.flush()
    return not found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("which", help="NN, NN/EXERCISE or NN/EXERCISE/ANSWER; '' for all")
    parser.add_argument("--folder", type=Path, default=ROOT / "tests/answers")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--reports", action="store_true", help="also show what each report says")
    mode.add_argument("--list", action="store_true", help="apply each patch, and compile nothing")
    mode.add_argument("--print", action="store_true", help="show the patched files")
    options = parser.parse_args()

    as_expected, subject = True, options.which
    try:
        answers = select(options.folder, options.which)
        if not answers:
            raise Unusable(f"{options.folder} has no such answer")
        for answer in answers:
            subject = f"{answer.exercise}/{answer.name}"
            source = answer.source()
            if options.list or options.print:
                print(f"{subject} {answer.kind}\n" if options.list else source, end="")
            else:
                as_expected &= try_answer(answer, options.reports)
    except Unusable as error:
        print(f"{subject}: {error}", file=sys.stderr)
        return 2
    return 0 if as_expected else 1


if __name__ == "__main__":
    sys.exit(main())
