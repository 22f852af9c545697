"""Writes traces of scenes.cu and of a starter, and drives them in one headless browser."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

sys.dont_write_bytecode = True

import browser  # noqa: E402

SCENES = Path("tests/trace/scenes.cu")
MOST_CLICKS = 3


def line_of(marker: str) -> int:
    lines = SCENES.read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if f"// {marker}" in line)


def expect(found: object, wanted: object) -> None:
    assert found == wanted, f"expected {wanted!r}, found {found!r}"


class Reader:
    def __init__(self, driven: browser.Browser, folder: Path) -> None:
        self.browser, self.page, self.click_count = driven, folder / "page.html", 0

    def open(self, status: int, command: list[str], *arguments: str) -> None:
        """Has warpup write the page, and opens it."""
        self.page.unlink(missing_ok=True)
        words = [os.environ["WARPUP"], *command, "--trace", str(self.page), *arguments]
        ran = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        assert ran.returncode == status and self.page.exists(), ran.stdout + ran.stderr
        self.browser.open(self.page)
        self.click_count = 0

    def open_scene(self, status: int, *arguments: str) -> None:
        self.open(status, ["run", str(SCENES)], "--", *arguments)

    def click(self, selector: str, words: str = "") -> None:
        self.click_count += 1
        self.browser.click(selector, words)

    def text(self, selector: str) -> str:
        return " ".join(" ".join(self.browser.texts(selector)).split())

    def shows(self, selector: str, *phrases: str) -> None:
        found = self.text(selector)
        for phrase in phrases:
            assert phrase in found, f"expected {phrase!r} in {selector}, found {found!r}"

    def count(self, selector: str) -> int:
        return len(self.browser.texts(selector))

    def line(self) -> int:
        """The line that is marked, which must be in sight."""
        assert self.browser.evaluate("""(() => {
            const line = document.querySelector(".line.current .gutter");
            const box = line.getBoundingClientRect();
            return document.elementFromPoint(box.x + 9, box.y + 9) === line;
        })()"""), "the present line is out of sight"
        return int(self.text(".line.current .gutter"))

    def has_reached(self, marker: str) -> None:
        expect(self.line(), line_of(marker))
        assert self.click_count <= MOST_CLICKS


def a_race_shows_both_accesses_and_the_missing_barrier(r: Reader) -> None:
    r.open_scene(1, "race")
    assert r.line() in (line_of("RACE_WRITE"), line_of("RACE_READ"))
    writer, reader = r.browser.texts(".race .side")
    thread = int(writer.split()[1])
    assert f"writes tile[{thread}]" in writer and f"reads tile[{thread}]" in reader
    expect(int(reader.split()[1]), 63 - thread)
    r.shows(".race .between", "__syncthreads()")
    r.shows(".missing + .line", "RACE_READ")
    r.shows('[data-name="tile"]', "__shared__ float × 64")
    r.click(".race .side", "reads")
    r.has_reached("RACE_READ")
    r.click(".race .side", "writes")
    r.has_reached("RACE_WRITE")


def an_overrun_opens_at_its_lane_and_its_cell(r: Reader) -> None:
    r.open_scene(1, "overrun", "100")
    r.has_reached("OVERRUN")
    r.shows("#why", "thread 36 of block 1", "d_dots[100].y", "d_dots has 100 elements")
    r.shows("#lanes", "5 OF 32 LANES ACTIVE", "dots = d_dots", "n = 100")
    r.shows("#lanes tr.chosen", "[100].y ✕", "[50] 25")
    r.shows('[data-name="d_dots"]', "Dot × 100", ".x .y .owner")
    expect(r.count(".cell.outside.chosen"), 1)
    r.click('[data-key="back"]')
    expect(r.line(), line_of("OVERRUN") - 1)
    r.shows("#lanes tr.chosen", "36 100 100")  # The guard compares i with n.
    r.click('[data-key="back"]')
    expect(r.browser.texts("#lanes thead th"), ["thread", "i"])
    expect(r.text("#lanes tr.chosen"), "36 100")

    # The source has a script's end and an image in a comment.
    r.shows("#source", "</script><img src=x onerror=")
    expect(r.count("img"), 0)
    expect(r.browser.evaluate("document.title"), "scenes.cu: Warpup trace")
    requests = r.browser.seen("Network.requestWillBeSent")
    expect([each["request"]["url"] for each in requests], [r.page.as_uri()])


def open_wrong_index(r: Reader, n: int) -> None:
    command = ["compare", "tests/trace/reversed.c", str(SCENES), "--tolerance", "0"]
    r.open(1, command, "--", "index", str(n))
    expect(r.line(), line_of("GATHER"))
    r.shows("#why", "d_out[37] =", f"should be {(n - 38) / 2:g}", f"d_partner[37] = {n - 37}")
    r.click("#why .writer", "pair_up")
    r.has_reached("WRONG_INDEX")
    r.shows("#lanes tr.chosen", f"37 [37] {n - 37}")


def a_wrong_index_leads_back_to_an_earlier_launch(r: Reader) -> None:
    open_wrong_index(r, 128)
    expect(r.count('[data-name="d_out"] .cell.never'), 128)
    r.click("#memory button", "As judged")
    expect(r.count('[data-name="d_out"] .cell.right'), 37)
    expect(r.count('[data-name="d_out"] .cell.wrong'), 91)
    expect(r.count("#left-out"), 0)


def a_large_run_keeps_what_led_to_the_value(r: Reader) -> None:
    open_wrong_index(r, 1 << 17)
    r.shows("#left-out", "of the 6144 blocks that ran")
    r.click("#why .writer", "ramp")
    r.has_reached("RAMP")
    r.shows("#why", "of block 2047 in ramp")
    assert r.page.stat().st_size < 500_000


def the_keyboard_is_enough(r: Reader) -> None:
    r.open_scene(1, "overrun", "100")
    press = r.browser.press
    press("ArrowLeft")
    expect(r.line(), line_of("OVERRUN") - 1)
    press("ArrowRight", "ArrowUp", "w")
    r.shows("#why", "d_dots[100].y")
    expect(r.line(), line_of("RAMP"))
    r.shows("#lanes tr.chosen", "49 [49] 24.5")
    press("b", "[")
    r.shows("#lanes", "WARP 0: 32 OF 32")
    press("f")
    r.has_reached("OVERRUN")
    focus = "document.activeElement.getAttribute('aria-label') || ''"
    for _ in range(60):
        press("Tab")
        if r.browser.evaluate(focus).startswith("d_in["):
            break
    expect(r.browser.evaluate(focus), "d_in[50] = 25")
    press("ArrowUp", "ArrowLeft", "Enter")
    r.shows("#why", "d_in[17] = 8.5 written by thread 17 of block 0 in ramp")
    expect(r.browser.evaluate(focus), "d_in[17] = 8.5")

    brightness = "+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"
    assert r.browser.evaluate(brightness) > 200
    r.browser.open(r.page, "dark")
    assert r.browser.evaluate(brightness) < 50
    press("t")
    assert r.browser.evaluate(brightness) > 200


def streams_sectors_and_banks_are_drawn(r: Reader) -> None:
    r.open_scene(0, "streams", "1024")
    places = r.browser.evaluate("""JSON.stringify([...document.querySelectorAll(".tracks button")]
        .map((each) => [each.firstChild.data, each.style.gridRow, each.style.gridColumn]))""")
    expect(
        sorted((int(row), int(column), name) for name, row, column in json.loads(places)),
        [
            (1, 2, "ramp<<<16, 64>>>"),
            (2, 3, "transpose<<<1, (32, 32)>>>"),
            (2, 4, "d_out → d_partner"),
            (2, 5, "MemsetAsync d_dots"),
            (2, 6, "total<<<1, 64>>>"),
            (3, 3, "MemsetAsync d_partner"),
        ],
    )
    r.shows(".scale", "Predicted for the NVIDIA", "µs from first to last")
    edges = r.browser.evaluate("""JSON.stringify([...document.querySelectorAll(".lane")].map(
        (lane) => [...lane.children].map(
            ({ style }) => [style.left, style.width].map(parseFloat))))""")
    (ramp,), chain, (_fill,) = json.loads(edges)
    expect(len(chain), 4)
    for (left, width), (next_left, _) in zip([ramp, *chain], chain, strict=False):
        assert 0 < width <= next_left - left, f"bars that follow each other overlap: {edges}"
    r.click(".tracks button", "transpose")
    r.click(".line.runs", "COLUMNS")
    r.shows("#requests", "32 sectors: 128 of 1024 bytes", "31 bank conflicts")
    r.shows("#lanes", "(5, 0) [160] 80 [5][0] 80")

    r.click(".tracks button", "total")
    r.click(".line.runs", "TOTAL")
    r.click("#lanes tr.chosen button")
    r.shows("#why", "on top of d_dots[0]", *(f"shuffled from lane {1 << k} " for k in range(5)))

    # Through a copy and shared memory, to the first launch.
    r.click('[data-name="d_partner"] .cell:nth-child(4)')
    r.shows("#why", "d_partner[2] = 1 copied by cudaMemcpyAsync", "d_out[2] = 1 written by")
    r.shows("#why", "square[0][2] = 1 written by thread (0, 2)", "d_in[2] = 1 written by thread 2 ")


def a_check_opens_at_its_first_wrong_element(r: Reader) -> None:
    r.open(1, ["check", "02-first-kernel/block-index", "--starters", "--backend", "sim"])
    r.shows("#subtitle", "case ")
    r.click("#findings button", "wrong-result")
    r.shows("#why", "should be")
    assert r.count(".buffer .cell.wrong.chosen") == 1 and r.count(".buffer .cell.right") > 0


TESTS: list[Callable[[Reader], None]] = [
    a_race_shows_both_accesses_and_the_missing_barrier,
    an_overrun_opens_at_its_lane_and_its_cell,
    a_wrong_index_leads_back_to_an_earlier_launch,
    a_large_run_keeps_what_led_to_the_value,
    the_keyboard_is_enough,
    streams_sectors_and_banks_are_drawn,
    a_check_opens_at_its_first_wrong_element,
]


def main() -> int:
    program = browser.find()
    if not program:
        print("There is no Chromium to drive the page with.")
        return 77
    failure_count = 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        reader = Reader(browser.Browser(program, Path(folder) / "profile"), Path(folder).resolve())
        try:
            for test in TESTS:
                try:
                    test(reader)
                    expect(reader.browser.errors(), [])
                except (AssertionError, RuntimeError) as failure:
                    print(f"FAILED: {test.__name__}: {failure!r}")
                    failure_count += 1
        finally:
            reader.browser.close()
    return 1 if failure_count else 0


if __name__ == "__main__":
    sys.exit(main())
