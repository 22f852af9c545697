#!/usr/bin/env -S python3 -B
"""Shows that deleting any one bounds guard, barrier or cudaFree from a solution fails its check.

Exit status: 0 every deletion was caught, 1 one survived, 2 this script or the set-up is at fault.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from answers import check, read, solution, solution_folder
from patch import COMMENT_OR_STRING, Unusable

NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*")
ORDERING = re.compile(r"(?<![<>-])[<>]=?(?![<>])")
INTEGER = re.compile(r"\b(?:int|unsigned|long|size_t|auto|u?int\d+_t)\s+(\w+)\s*=([^;]*)")
SUBSCRIPT = re.compile(r"\[([^\[\]]*)\]")


@dataclass(frozen=True, order=True)
class Deletion:
    """Puts `stand_in` in place of source[start:end], which keeps the code well formed."""

    start: int
    end: int
    stand_in: str
    what: str

    def apply(self, source: str) -> str:
        newlines = "\n" * source.count("\n", self.start, self.end)
        return source[: self.start] + self.stand_in + newlines + source[self.end :]

    def describe(self, path: str, source: str) -> str:
        line = source.count("\n", 0, self.start) + 1
        return f"{path}:{line}: {self.what} `{' '.join(source[self.start : self.end].split())}`"


def closing(code: str, opening: int) -> int:
    """The position of the bracket that matches the one at `opening`."""
    depth = 0
    for at in range(opening, len(code)):
        depth += (code[at] in "([{") - (code[at] in ")]}")
        if depth == 0:
            return at
    return len(code)


def statement(code: str) -> str:
    """The block, or else the simple statement, with which `code` starts."""
    if code.lstrip().startswith("{"):
        return code[: closing(code, code.index("{")) + 1]
    return code[: code.find(";") + 1]


def index_names(function: str) -> set[str]:
    """Names that are subscripts, or are computed from a subscript, a thread's place or a slot."""
    names = {"threadIdx", "blockIdx", "atomicAdd", "atomicInc"}
    for inside in SUBSCRIPT.findall(function):
        names.update(name for name in NAME.findall(inside) if not name.isupper())
    for name, value in INTEGER.findall(function):
        # What is loaded through an index is data.
        used = NAME.findall(SUBSCRIPT.sub("", value))
        if any(word in names or re.search("thread|index", word) for word in used):
            names.add(name)
    return names


def clauses(code: str, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    """Splits a condition at && and ||. Each part comes with the value that takes it out."""
    while code[start].isspace():
        start += 1
    while code[end - 1].isspace():
        end -= 1
    if code[start] == "(" and closing(code, start) == end - 1:
        yield from clauses(code, start + 1, end - 1)
        return
    for operator, neutral in (("||", "0"), ("&&", "1")):
        at = start
        while at < end and not code.startswith(operator, at):
            at = (closing(code, at) if code[at] in "([" else at) + 1
        if at < end:
            for low, high in ((start, at), (at + 2, end)):
                yield from ((a, b, value or neutral) for a, b, value in clauses(code, low, high))
            return
    yield start, end, ""


def bounds_an_index(clause: str, indices: set[str]) -> bool:
    sides = ORDERING.split(clause)
    return len(sides) == 2 and any(
        not re.search(r"\[|->", side) and indices.intersection(NAME.findall(side)) for side in sides
    )


def conditions(code: str, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    """The condition of each `if` and `?:`, with the value that lets every thread through."""
    for match in re.compile(r"\bif\s*\(").finditer(code, start, end):
        close = closing(code, match.end() - 1)
        body = statement(code[close + 1 :])
        rest = code[close + 1 + len(body) :].lstrip()
        other = statement(rest.removeprefix("else")) if re.match(r"else\b", rest) else ""
        leaves = re.search(r"\b(return|continue|break)\b[^;\[]*;\s*\}?$", body)
        yield match.end(), close, "0" if leaves or other.count("[") > body.count("[") else "1"
    ternary = re.compile(r"(?:[^<>=!]=|return|[(,])((?:[^;,=?(){}]|[<>=!]=|\([^()]*\))+)\?([^:]*):")
    for match in ternary.finditer(code, start, end):
        yield match.start(1), match.end(1), "1" if "[" in match.group(2) else "0"


def guards(code: str) -> Iterator[Deletion]:
    end = 0
    while (start := code.find("{", end)) >= 0:
        end = closing(code, start)
        indices = index_names(code[start:end])
        for low, high, passes in conditions(code, start, end):
            for first, last, neutral in clauses(code, low, high):
                if bounds_an_index(code[first:last], indices):
                    yield Deletion(first, last, neutral or passes, "guard")


def calls(code: str, names: str, stand_in: str, what: str) -> Iterator[Deletion]:
    for match in re.finditer(rf"\b(?:{names})\s*\(", code):
        yield Deletion(match.start(), closing(code, match.end() - 1) + 1, stand_in, what)


def deletions(source: str) -> list[Deletion]:
    code = COMMENT_OR_STRING.sub(lambda match: " " * len(match.group()), source)
    barriers = calls(code, "__syncthreads|__syncwarp", "(void)0", "barrier")
    frees = calls(code, "cudaFree|cudaFreeHost|cudaFreeAsync", "cudaSuccess", "free")
    return sorted([*guards(code), *barriers, *frees])


def verdict(exercise: str, path: Path, source: str, subject: str) -> str:
    """The kind of the first finding that `source` gets, or `passed`."""
    _, result = check(exercise, source, path.name)
    finding = (result["findings"] or [{"kind": result["status"]}])[0]
    if result["status"] == "error" or finding["kind"] == "build-error":
        cause = result["error"] or finding["message"]
        raise Unusable(f"{subject} was not built or not judged, which proves nothing: {cause}")
    return str(finding["kind"])


def count_survivors(exercise: str, path: Path, only_list: bool) -> int:
    source = read(path)
    if not only_list and verdict(exercise, path, source, str(path)) != "passed":
        raise Unusable(f"{path} fails with nothing deleted")

    shown = str(path.relative_to(solution_folder(exercise).parents[2]))
    survivor_count = 0
    for deletion in deletions(source):
        place = deletion.describe(shown, source)
        if only_list:
            print(f"{place} -> {deletion.stand_in}")
            continue
        kind = verdict(exercise, path, deletion.apply(source), f"the mutant for {place}")
        print(f"{place}: {'SURVIVED its deletion' if kind == 'passed' else kind}", flush=True)
        survivor_count += kind == "passed"
    return survivor_count


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("id", help="an exercise, as NN-topic/NAME")
    parser.add_argument("--list", action="store_true", help="show the deletions, and check none")
    options = parser.parse_args()
    try:
        paths = sorted(solution_folder(options.id).glob("*.cu")) or [solution(options.id)]
        survivor_count = sum(count_survivors(options.id, path, options.list) for path in paths)
    except Unusable as error:
        print(f"deletions.py is at fault, or the set-up: {error}", file=sys.stderr)
        return 2
    if survivor_count:
        print("FAILED: where a deletion survives, the cases are too weak or the line is needless")
    return 1 if survivor_count else 0


if __name__ == "__main__":
    sys.exit(main())
