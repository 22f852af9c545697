"""Students' names and output stay text in the table, the page, the feedback and the terminal."""

import json
import os
import re
import unittest
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

from classroom import FRAME_TIME, FULL, Room, RoomTest, read_csv, right_if, solution, work

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
MARKUP = "<marquee onstart='x'>&amp;"

PRINTABLE_NAMES = [
    "=1+1",
    "+1",
    "-1+2",
    "@SUM(A1)",
    'comma, and "quotes"',
    "semicolon;=1+1",
    MARKUP,
    '" onmouseover="x',
    "javascript:x",
    "100% #1?",
    "%s%n",
    "$(touch was-run) `touch was-run`",
    "back\\slash",
    "--help",
    "größe-学生",
]
AWKWARD_NAMES = [
    "two\nlines",
    "two\rlines",
    "\t=1+1",
    " =1+1",
    "\x1b[2Jcleared",
    "\x9b2Jcleared",
    "\u202ereversed",
    os.fsdecode(b"not-\xff-utf-8"),
    os.fsdecode(b"not-\xfe-utf-8"),
    "n" * 255,
]

OUTPUT = f"\x1b[2J\x07\r=1+1\n::error::forged\n{MARKUP}</pre>]]>\u202e\x9b\n".encode() + b"\xff"
IN_C = '"' + "".join(f"\\{byte:03o}" for byte in OUTPUT) + '"'


class Page(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.names: set[str] = set()  # Of elements and attributes.
        self.links: list[str] = []
        self.text = ""
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.names |= {tag, *dict(attrs)}
        self.links += [value or "" for name, value in attrs if name == "href"]

    def handle_data(self, data: str) -> None:
        self.text += data


class TextStaysText(RoomTest):
    def assert_all_is_text(self, room: Room, printed: str) -> Page:
        self.assertNotRegex(printed, CONTROL)
        for feedback in (room.out / "feedback").iterdir():
            self.assertNotRegex(feedback.read_bytes().decode(), CONTROL)
        for table in ("grades.csv", "review.csv"):
            header, *rows = read_csv(room.out / table)
            for row in rows:
                self.assertEqual(len(row), len(header))
                for cell in row:
                    self.assertNotRegex(cell, r"^\s*[=+@-]")
                    self.assertNotRegex(cell, CONTROL)
        page = Page((room.out / "index.html").read_bytes().decode())
        self.assertFalse(page.names & {"marquee", "onstart", "onmouseover"})
        return page

    def test_names(self) -> None:
        room = self.room()
        names = PRINTABLE_NAMES + AWKWARD_NAMES
        for name in names:
            room.submit(name, solution(FRAME_TIME))
        page = self.assert_all_is_text(room, room.grade())

        scores = room.scores()
        self.assertEqual(list(scores.values()), [FULL] * len(names))
        for name in PRINTABLE_NAMES:
            self.assertIn(name.replace("'", ""), [cell.replace("'", "") for cell in scores])
            self.assertIn(name, page.text)
        linked = {room.out / unquote(urlsplit(link).path) for link in page.links}
        feedback = set((room.out / "feedback").iterdir())
        self.assertEqual(len(feedback), len(names))
        self.assertEqual(feedback - linked, set())
        self.assertEqual(list(work().rglob("was-run")), [])

    def noisy_room(self) -> Room:
        room = self.room()
        room.submit("prints", right_if(f"fputs({IN_C}, stdout); exit(1);"))
        room.submit("does-not-build", b"#error " + OUTPUT.replace(b"\n", b" ").replace(b"\r", b" "))
        return room

    def test_output_and_source(self) -> None:
        room = self.noisy_room()
        room.submit(
            "pretends", right_if(f'printf("%s cannot write the results: ", {IN_C}); exit(1);')
        )
        self.assert_all_is_text(room, room.grade(status=None))
        self.assertNotRegex(room.grade("--replay", "prints", status=None), CONTROL)
        for student in ("prints", "does-not-build"):
            self.assert_graded(room, student, 0, MARKUP)

    def test_output_in_the_formats_of_platforms(self) -> None:
        room = self.noisy_room()

        def written(format_name: str) -> str:
            one = ["--one", "submissions/prints", f"--student={MARKUP}", f"--format={format_name}"]
            rest = ["--out=result", f"--lessons={FRAME_TIME}", f"--sandbox={room.sandbox}"]
            self.assertNotRegex(room.run([room.warpup, "grade", *one, *rest]), CONTROL)
            return (room.folder / "result").read_bytes().decode()

        self.assertIn(MARKUP, "".join(ElementTree.fromstring(written("junit")).itertext()))
        test = json.loads(written("gradescope"))["tests"][0]
        self.assertIn(MARKUP, test["output"])
        self.assertEqual(test["output_format"], "text")
        obeyed = re.sub(r"(?s)::stop-commands::(\w+)\n.*?\n::\1::", "", written("github"))
        self.assertNotRegex(obeyed, r"(?m)^\s*::error::forged")


if __name__ == "__main__":
    unittest.main()
