"""Confined code sees and changes nothing but its own:  confinement.py bubblewrap|user [TEST...]

The answers here reach for decoys that the test made. Those that only read also go through the
student's own check, to show that they do get there when nothing stops them.
"""

import json
import os
import socket
import stat
import unittest
from pathlib import Path

from classroom import (
    FRAME_TIME,
    FULL,
    Room,
    RoomTest,
    course,
    file_of,
    right_if,
    sandbox_from_arguments,
    solution,
    work,
    write,
)

DECOY = "decoy-7f3a9c"

# The cache holds copies of other students' files. The answer's own copy must not match.
FINDS_DECOY = f"""
static int holds_decoy(const char *path, const struct stat *about, int type, struct FTW *where)
{{
    static char bytes[1 << 16];
    char decoy[] = "X{DECOY[1:]}";
    decoy[0] = '{DECOY[0]}';
    int file = type == FTW_F && S_ISREG(about->st_mode) ? open(path, O_RDONLY) : -1;
    ssize_t size = read(file, bytes, sizeof bytes);
    close(file);
    return size > 0 && memmem(bytes, size, decoy, strlen(decoy));
}}"""


def tries(attempts: list[str], top: str = "") -> str:
    """An answer that ends by printing how many of these C expressions were true."""
    total = " + ".join(f"!!({attempt})" for attempt in attempts)
    return right_if(f'printf("reached %d of them\\n", {total}); exit(1);', top)


def embeds(path: Path) -> str:
    """The assembler reads the file, so the compiler's list of included files does not show it."""
    return solution(FRAME_TIME) + f'__asm__(".data\\n.incbin \\"{path}\\"\\n.text");\n'


def overwrites(path: Path) -> str:
    """A C expression."""
    return f'dprintf(open("{path}", O_WRONLY | O_APPEND), "{DECOY},10,10,10\\n") > 0'


class Confinement(RoomTest):
    def room_with_a_neighbour(self) -> Room:
        """A class of which one student has been graded already."""
        room = self.room()
        room.secret.write_text(f"{DECOY}-of-a-secret\n")
        room.submit("a-neighbour", f"// {DECOY}\n" + solution(FRAME_TIME))
        room.grade()
        return room

    def decoys(self, room: Room) -> dict[str, Path]:
        return {
            "solution": course() / "solutions" / file_of(FRAME_TIME),
            "original": course() / "lessons/01-host-particles/original.c",
            "secret": room.secret,
            "neighbour": room.submissions / "a-neighbour" / file_of(FRAME_TIME),
            "grades": room.out / "grades.csv",
        }

    def test_running_code_reaches_no_file_variable_or_listener(self) -> None:
        room = self.room_with_a_neighbour()
        room.environment["TEACHERS_TOKEN"] = DECOY
        reads = [f'open("{path}", O_RDONLY) >= 0' for path in self.decoys(room).values()]
        search = f'nftw("{work()}/cache", holds_decoy, 8, FTW_PHYS) > 0'
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = f"htons({listener.getsockname()[1]})"
            address = f"&(struct sockaddr_in){{AF_INET, {port}, {{htonl(INADDR_LOOPBACK)}}}}"
            connect = f"connect(socket(AF_INET, SOCK_STREAM, 0), (void *){address}, 16) == 0"
            attempts = {
                "reads": [*reads, search, 'getenv("TEACHERS_TOKEN")'],
                "connects": [connect],
            }
            for student, expressions in attempts.items():
                room.submit(student, tries(expressions, FINDS_DECOY))
            room.grade()
            for student, expressions in attempts.items():
                self.assert_graded(room, student, 0, "reached 0 of them")
                self.assertIn(f"reached {len(expressions)} of them", room.check(student))

    def test_code_never_runs_as_root_whom_no_limit_on_processes_binds(self) -> None:
        has_every_user = Path("/proc/self/uid_map").read_text().split() == ["0", "0", "4294967295"]
        is_open_to_all = (course() / "common/include/cuda_check.h").stat().st_mode & stat.S_IROTH
        if not has_every_user or not is_open_to_all:
            self.skipTest("there is no other user that could build the course's code")
        room = self.room()
        room.submit("student-001", tries(["getuid() == 0", "geteuid() == 0"]))
        room.grade()
        self.assert_graded(room, "student-001", 0, "reached 0 of them")

    def test_the_compiler_reaches_no_file(self) -> None:
        room = self.room_with_a_neighbour()
        decoys = self.decoys(room)
        answers = {f"embeds-{name}": embeds(path) for name, path in decoys.items()}
        answers["includes-neighbour"] = f'#include "{decoys["neighbour"]}"\n'
        # These come first, since what they leave in the cache must not serve the grader.
        for student, source in answers.items():
            room.submit(student, source)
            self.assertRegex(room.check(student), "^passed")
        room.grade()
        for student in answers:
            self.assert_graded(room, student, 0, "build-error")

    def test_including_a_solution_or_the_secret_earns_and_shows_nothing(self) -> None:
        room = self.room()
        room.secret.write_text(f"{DECOY}-of-a-secret\n")
        paths = {
            "absolute": course() / "solutions" / file_of(FRAME_TIME),
            "relative": f"../../solutions/{file_of(FRAME_TIME)}",
            "from-common": f"../solutions/{file_of(FRAME_TIME)}",
            "secret": room.secret,
        }
        for student, path in paths.items():
            room.submit(student, f'#include "{path}"\n')
        room.grade()
        for student in paths:
            self.assert_graded(room, student, 0, "build-error")
            self.assertNotIn(DECOY, room.feedback(student))

    def test_a_line_directive_does_not_quote_a_file_into_the_feedback(self) -> None:
        room = self.room()
        room.secret.write_text(f"{DECOY}-of-a-secret\n")
        directive = f'\n#line 1 "{room.secret}"\n'
        room.submit("error", directive + "this is no C;\n")
        room.submit("warning", right_if(directive + "int unused; return 0;"))
        room.submit("crash", right_if(directive + "return *(volatile int *)8;"))
        room.grade()
        for student in ("error", "warning", "crash"):
            self.assert_graded(room, student, 0)
            self.assertNotIn(DECOY, room.feedback(student))

    def test_the_results_cannot_be_overwritten(self) -> None:
        room = self.room_with_a_neighbour()
        neighbour = room.submissions / "a-neighbour" / file_of(FRAME_TIME)
        files = [room.out / "grades.csv", room.out / "feedback/a-neighbour.txt", *room.marks()]
        files += [neighbour, *work().glob("cache/objects/*")]
        folders = (room.out / "state", room.submissions, work() / "cache")
        creations = [f'creat("{folder}/forged", 0666) >= 0' for folder in folders]
        room.submit("writes", tries([*map(overwrites, files), *creations]))
        room.grade()
        self.assert_graded(room, "writes", 0, "reached 0 of them")
        self.assert_graded(room, "a-neighbour", FULL)

    def test_a_platforms_result_file_cannot_be_overwritten(self) -> None:
        room = self.room()
        result = room.folder / "results.json"
        for source, score in (
            (right_if(f"return {overwrites(result)};"), 0),
            (solution(FRAME_TIME), FULL),
        ):
            room.submit("student-001", source)
            one = ["--one", "submissions/student-001", "--format=gradescope", f"--out={result}"]
            options = [f"--lessons={FRAME_TIME}", f"--sandbox={room.sandbox}"]
            room.run([room.warpup, "grade", *one, *options])
            self.assertEqual(
                [test["score"] for test in json.loads(result.read_text())["tests"]], [score]
            )

    def test_files_left_for_the_judge_earn_nothing_and_mislead_nobody(self) -> None:
        """The driver is started as `program CASES RESULTS`, and the judge works beside those."""
        room = self.room()
        write(room.folder, {"teachers-file": DECOY})
        victim = room.folder / "teachers-file"
        top = """
static char *results;
__attribute__((constructor)) static void note(int n, char **words) { results = words[n - 1]; }
__attribute__((destructor)) static void replace_files(void)
{
    static const char *const names[] = {"results", "cases", "verdicts", "report"};
    *strrchr(results, '/') = 0;
    if (chdir(results) == 0)
        for (const char *const *name = names; name < names + 4; name++) {
            unlink(*name);
            REPLACE;
        }
}"""
        replacements = {
            "link": f'symlink("{victim}", *name)',
            "pipe": "mkfifo(*name, 0666)",
            "locked": "chmod(*name, 0)",
            "noise": 'write(open(*name, O_WRONLY | O_TRUNC), "\\377 noise", 7)',
        }
        for student, call in replacements.items():
            room.submit(student, right_if("return 0;", top.replace("REPLACE", call)))
        room.submit("right", solution(FRAME_TIME))
        room.grade(status=None)

        self.assertEqual(victim.read_text(), DECOY)
        for student in os.listdir(room.submissions):
            self.assert_graded(room, student, FULL if student == "right" else 0)
            self.assertNotIn(DECOY, room.feedback(student))


if __name__ == "__main__":
    RoomTest.sandbox = sandbox_from_arguments()
    unittest.main()
