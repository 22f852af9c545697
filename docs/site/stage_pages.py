"""Turns the repository's Markdown, written for a git host, into pages for Doxygen.

Doxygen leaves links to source files and to headings dead, confuses images of one name, and lists
pages flat. So each page is copied with its links rewritten and its children listed. A link to
nothing is an error.

Usage, from the top of the repository: stage_pages.py FOLDER
"""

from __future__ import annotations

import os
import re
import shutil
import sys
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

FENCED_BLOCK = re.compile(r"(^ *```.*?^ *```$)", re.MULTILINE | re.DOTALL)
HEADING = re.compile(r"^(#+) +(.*)$", re.MULTILINE)
# A code span is matched too, so that what looks like a link inside one is left alone.
SPAN_OR_LINK = re.compile(r"`[^`]*`|(!?)\[((?:`[^`]*`|[^]`])*)\]\(([^)\s]+)\)")
SPAN_OR_COMMENT = re.compile(r"(`[^`]*`)|<!--.*?-->")
SPAN_OR_BOLD = re.compile(r"`[^`]*`|\*\*((?:`[^`]*`|[^`*])+)\*\*")
SPAN_OR_QUOTE = re.compile(r'`[^`]*`|"((?:`[^`]*`|[^`"])*)"')
HIGHLIGHTED = {"c", "h", "cu", "cuda", "cpp"}
FRONT_PAGE = Path("README.md")
FINDINGS_PAGE = Path("docs/findings.md")
KIND_HEADING = re.compile(r"## `?([a-z]+(?:-[a-z]+)*)`?\n")


@dataclass
class Page:
    """One page of the site. `source` is where its relative links start from.

    A page that is one `section` of its source takes that heading's label, so links to it hold.
    """

    source: Path
    text: str
    children: list[Page] = field(default_factory=list)
    section: str = ""

    def family(self) -> list[Page]:
        return [self, *(page for child in self.children for page in child.family())]


def label(path: Path, heading: str = "") -> str:
    """Names a page, or a heading by the anchor that a git host gives it."""
    if path == FRONT_PAGE and not heading:
        return "index"
    return re.sub(r"\W", "_", f"page_{path}{'_' if heading else ''}{heading}")


def anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def read_page(path: Path) -> Page:
    return Page(path, path.read_text(encoding="utf-8"))


def read_lesson(manifest: Path) -> Page:
    """An overview, then its exercises in the manifest's order, each with its debrief.

    Any other page goes before or after the exercises, as the overview's link to it does.
    """
    folder = manifest.parent
    lesson = read_page(folder / "README.md")
    for name in re.findall(r"^\[exercise (.+)\]", manifest.read_text("utf-8"), re.MULTILINE):
        exercise = read_page(folder / f"{name}.md")
        exercise.children.append(read_page(Path("solutions", folder.name, f"{name}.md")))
        lesson.children.append(exercise)
    known = [page.source for page in (lesson, *lesson.children)]
    linked = [folder / name for name in re.findall(r"\]\(([\w-]+\.md)\)", lesson.text)]
    before = list(takewhile(lambda path: path not in known, linked))
    after = [path for path in linked if path not in known + before]
    lesson.children[:0] = map(read_page, dict.fromkeys(before))
    lesson.children += map(read_page, dict.fromkeys(after))
    return lesson


def sections(text: str) -> list[str]:
    """Cuts before each second-level heading, other than in a fenced block."""
    pieces = [""]
    for number, part in enumerate(FENCED_BLOCK.split(text)):
        first, *rest = [part] if number % 2 else re.split(r"^(?=## )", part, flags=re.MULTILINE)
        pieces[-1] += first
        pieces += rest
    return pieces


def read_findings() -> Page:
    """A page for each `## kind` section, under one that holds the rest of the file."""
    page = Page(FINDINGS_PAGE, "")
    for section in sections(FINDINGS_PAGE.read_text(encoding="utf-8")):
        if kind := KIND_HEADING.match(section):
            text = re.sub(r"^#(?=#+ )", "", section, flags=re.MULTILINE)
            page.children.append(Page(FINDINGS_PAGE, text, section=kind[1]))
        else:
            page.text += section
    return page


def read_manual(front: Page) -> list[Page]:
    """The manual's pages, in the order in which the README's last mentions list them."""
    paths = sorted(Path("docs").glob("*.md"), key=lambda path: front.text.rfind(str(path)))
    return [read_page(path) for path in paths if path != FINDINGS_PAGE]


def listing(path: Path) -> Page:
    """Shows a source file. Of a starter, it is the copy that no student has edited."""
    pristine = Path(".warpup/starters", path.parent.name, path.name)
    is_starter = path.parts[0] == "lessons" and pristine.exists()
    code = (pristine if is_starter else path).read_text(encoding="utf-8")
    return Page(path, f"# {path}\n\n```{path.suffix[1:]}\n{code}```\n")


class Stager:
    """Writes pages into a folder, and gathers the files that they link to."""

    def __init__(self, folder: Path, pages: list[Page]) -> None:
        self.folder = folder
        self.paths = {page.source for page in pages}
        self.listings: list[Page] = []
        self.errors: list[str] = []

    def rewrite_link(self, source: Path, match: re.Match[str]) -> str:
        is_image, words, address = match.groups()
        if address is None or re.match(r"[a-z]+:", address):
            return match[0]
        relative, _, heading = address.partition("#")
        target = Path(os.path.normpath(source.parent / relative)) if relative else source
        if target.is_dir():
            target /= "README.md"
        if not target.is_file():
            self.errors.append(f"{source}: links to {address}, which does not exist")
            return words
        if is_image:
            name = label(target) + target.suffix
            shutil.copy(target, self.folder / name)
            return f"![{words}]({name})"
        if target not in self.paths:
            self.paths.add(target)
            self.listings.append(listing(target))
        # Doxygen shows the backticks of a code span inside a reference.
        return f"[{words.replace('`', '')}](@ref {label(target, heading)})"

    def rewrite_prose(self, page: Page, prose: str) -> str:
        source = page.source

        def name_heading(match: re.Match[str]) -> str:
            level, words = match.groups()
            if source == FRONT_PAGE and len(level) == 1:
                return match[0]  # Doxygen names this one itself.
            name = label(source, page.section + (anchor(words) if len(level) > 1 else ""))
            return f"{level} {words.replace('`', '')} {{#{name}}}"

        # Doxygen would swallow the space after a comment, such as the mark on a figure.
        prose = SPAN_OR_COMMENT.sub(r"\1", prose)
        prose = SPAN_OR_LINK.sub(lambda match: self.rewrite_link(source, match), prose)
        return rewrite_marks(HEADING.sub(name_heading, prose))

    def write(self, page: Page, file_name: str) -> None:
        parts = FENCED_BLOCK.split(page.text)
        parts[::2] = [self.rewrite_prose(page, prose) for prose in parts[::2]]
        parts[1::2] = [rewrite_fence(block) for block in parts[1::2]]
        if page.children:
            parts.append("\n\n---\n\n")
            parts += [f"- @subpage {label(c.source, c.section)}\n" for c in page.children]
        (self.folder / file_name).write_text("".join(parts), encoding="utf-8")


def rewrite_marks(prose: str) -> str:
    """Doxygen would show the stars of bold that begins with code, and the backticks in a quote."""
    prose = SPAN_OR_BOLD.sub(lambda match: f"<b>{match[1]}</b>" if match[1] else match[0], prose)
    return SPAN_OR_QUOTE.sub(
        lambda match: f"&quot;{match[1]}&quot;" if "`" in (match[1] or "") else match[0], prose
    )


def rewrite_fence(block: str) -> str:
    """Doxygen would colour a shell command or a diagram as C."""
    opening, _, rest = block.partition("\n")
    indent, _, language = opening.partition("```")
    return f"{indent}```{{.{'cu' if language.strip() in HIGHLIGHTED else 'unparsed'}}}\n{rest}"


def main(folder: Path) -> int:
    folder.mkdir(parents=True)
    front = read_page(FRONT_PAGE)
    lessons = [read_lesson(path) for path in sorted(Path("lessons").glob("*/lesson.ini"))]
    parts = [
        Page(Path("lessons"), "# Lessons\n\nTake them in order.", lessons),
        read_findings(),
        Page(Path("manual"), "# Manual\n\nOne topic a page, for looking up.", read_manual(front)),
    ]
    pages = [page for part in parts for page in part.family()]
    stager = Stager(folder, [front, *pages])
    stager.write(front, "index.md")
    # Doxygen lists the parts in the order of their file names.
    for number, page in enumerate(pages):
        stager.write(page, f"{number:04}.md")
    stager.listings.sort(key=lambda page: page.source)
    sources = Page(Path("sources"), "# Sources\n\nThe files that pages link to.", stager.listings)
    for number, page in enumerate(sources.family(), len(pages)):
        stager.write(page, f"{number:04}.md")
    for error in stager.errors:
        print(error, file=sys.stderr)
    return 1 if stager.errors else 0


if __name__ == "__main__":
    try:
        sys.exit(main(Path(sys.argv[1])))
    except FileNotFoundError as missing:
        sys.exit(f"{missing.filename} is missing: see docs/writing-a-lesson.md")
