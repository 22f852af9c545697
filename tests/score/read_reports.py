"""read_reports.py JUDGED BROKEN: checks the two folders of reports that test_formats.sh wrote."""

import json
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

MARKUP = "]]></failure><b>&amp;"
ANSWER = "lessons/01-host-particles/frame-time.c"


def check_junit(judged: Path, broken: Path) -> None:
    top = ElementTree.parse(judged / "junit").getroot()
    assert [top.get(key) for key in ("tests", "failures", "errors")] == ["2", "1", "0"]
    assert MARKUP in top.findtext("testsuite/testcase[@name='frame-time']/failure", "")
    assert top.find(".//b") is None
    case = ElementTree.parse(broken / "junit").find("testsuite/testcase[@name='any-order']")
    assert case is not None and case.find("error") is not None
    assert case.find("properties/property[@name='score']") is None


def obeyed_commands(log: Path) -> list[str]:
    """Reads as the runner does: CR ends a line too, and an indent hides no command."""
    commands: list[str] = []
    token = None
    for line in (line.strip() for line in re.split("[\r\n]", log.read_bytes().decode())):
        if token:
            token = None if line == f"::{token}::" else token
        elif line.startswith("::stop-commands::"):
            token = line.split("::")[2]
        elif line.startswith("::") or "##[" in line:
            commands.append(line)
    assert token is None
    return commands


def check_github(judged: Path, broken: Path) -> None:
    [command] = obeyed_commands(judged / "github")
    assert command.startswith(
        f"::error file={ANSWER},title=01-host-particles/frame-time%3A crash::"
    )
    assert "100%250A" in command and "\033" not in command
    assert "| 01-host-particles/any-order | 30 of 30 |" in (judged / "summary.md").read_text()
    assert "needs review" in obeyed_commands(broken / "github")[0]
    assert "| 01-host-particles/any-order |  | needs review" in (broken / "summary.md").read_text()


def check_gradescope(judged: Path, broken: Path) -> None:
    result = json.loads((judged / "gradescope").read_bytes())
    tests = result["tests"]
    assert result["score"] == 30 and result["output_format"] == "text"
    assert [(t["score"], t["max_score"], t["status"], t["output_format"]) for t in tests] == [
        (0, 10, "failed", "text"),
        (30, 30, "passed", "text"),
    ]
    assert MARKUP in tests[0]["output"]
    result = json.loads((broken / "gradescope").read_bytes())
    assert result["output"].startswith("NEEDS REVIEW") and "score" not in result["tests"][1]
    assert list(result["extra_data"]["needs_review"]) == ["01-host-particles/any-order"]


def check_prairielearn(judged: Path, broken: Path) -> None:
    result = json.loads((judged / "prairielearn").read_bytes())
    assert result["gradable"] is True and result["score"] == 0.75
    assert [(t["points"], t["max_points"]) for t in result["tests"]] == [(0, 10), (30, 30)]
    assert "\033" not in result["tests"][0]["output"]  # PrairieLearn would turn it into colours.
    result = json.loads((broken / "prairielearn").read_bytes())
    assert result["gradable"] is False and result["format_errors"] and "score" not in result


def check_classroom50(judged: Path, broken: Path) -> None:
    result = json.loads((judged / "classroom50").read_bytes())
    keys = ("schema", "classroom", "assignment", "submission", "commit", "release", "review")
    identity = ["classroom50/result/v1", "c", "a", "submit/1", "commit", "release", "commit"]
    assert [result[key] for key in keys] == identity
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", result["datetime"])
    assert (result["score"], result["max-score"]) == (30, 40)
    assert [(t["passed"], t["score"], t["max-score"]) for t in result["tests"]] == [
        (False, 0, 10),
        (True, 30, 30),
    ]
    result = json.loads((broken / "classroom50").read_bytes())
    assert result["max-score"] == 10 and "NEEDS REVIEW" in result["tests"][1]["test-name"]


for check in check_junit, check_github, check_gradescope, check_prairielearn, check_classroom50:
    check(Path(sys.argv[1]), Path(sys.argv[2]))
