"""Bad usage gets a clear error and costs nobody's files. No code runs unconfined unless asked."""

import os
import unittest

from classroom import (
    FRAME_TIME,
    FULL,
    Room,
    RoomTest,
    right_if,
    sandbox_works,
    solution,
    succeeds,
    write,
)


class Usage(RoomTest):
    def test_bad_options_are_named(self) -> None:
        room = self.room()
        room.submit("student-001", solution(FRAME_TIME))
        write(room.folder, {"empty": "", "bad.ini": "version = 1\n[points]\ndefault = many\n"})
        mistakes = {
            "--jobs=0": "--jobs",
            "--jobs=two": "--jobs",
            "--timeout=-1": "--timeout",
            "--sandbox=jail": "jail",
            "--lessons=77": "77",
            "--lessons=01/frame-tim": "frame-time",
            "--secret=absent": "absent",
            "--secret=empty": "empty",
            "--assignment=absent.ini": "absent.ini",
            "--assignment=bad.ini": "bad.ini:3",
            "--tasks=2": "--slurm",
            "--sbatch=--time=1": "--slurm",
            "--format=junit": "--one",
            "--student=student-001": "--one",
            "--no-such-option": "--no-such-option",
            "another-folder": "another-folder|one folder",
        }
        for option, words in mistakes.items():
            with self.subTest(option=option):
                self.assertRegex(room.grade(option, status=2), words)
                self.assertFalse((room.out / "grades.csv").exists())

    def test_bad_folders_are_named(self) -> None:
        room = self.room()
        write(room.folder, {"a-file": "words"})
        commands = {
            "": "DIR|folder",
            "submissions": "--out",
            "absent --out out": "absent",
            "a-file --out out": "a-file",
            "submissions --out out": "submissions",
            "--one absent --format junit --out out": "absent",
            "--one submissions --format pdf --out out": "pdf",
        }
        for words, named in commands.items():
            with self.subTest(command=words):
                self.assertRegex(room.run([room.warpup, "grade", *words.split()], 2), named)

    def test_a_teachers_own_files_are_not_overwritten(self) -> None:
        room = self.room()
        room.submit("student-001", solution(FRAME_TIME))
        files = {name: f"my own {name}" for name in ("grades.csv", "index.html")}
        write(room.out, files)
        room.grade(status=None)
        kept = {path.read_bytes() for path in room.out.rglob("*") if path.is_file()}
        self.assertLessEqual({text.encode() for text in files.values()}, kept)

    def test_grades_that_were_edited_by_hand_are_not_lost(self) -> None:
        room = self.room()
        room.submit("student-001", "")
        room.grade()
        by_hand = (room.out / "grades.csv").read_bytes().replace(b"student-001,0", b"student-001,7")
        (room.out / "grades.csv").write_bytes(by_hand)
        room.submit("student-002", "")
        room.grade(status=None)
        self.assertIn(
            by_hand, [path.read_bytes() for path in room.out.rglob("*") if path.is_file()]
        )

    def test_the_output_is_never_taken_for_a_student(self) -> None:
        room = self.room()
        room.submit("student-001", solution(FRAME_TIME))
        write(room.submissions, {".git/HEAD": "", "roster.csv": ""})
        room.out = room.submissions / "grades"
        for _ in range(2):
            printed = room.grade(status=None)
        if room.out.exists():
            self.assertEqual(room.scores(), {"student-001": FULL})
        else:
            self.assertIn("--out", printed)

    def test_the_sandbox_in_force_is_named(self) -> None:
        for sandbox in {self.room().sandbox, "none"}:
            room = self.room(sandbox=sandbox)
            room.submit("student-001", solution(FRAME_TIME))
            words = "(?i)no sandbox|not confined|none" if sandbox == "none" else sandbox
            self.assertRegex(room.grade(), words)
            self.assertRegex((room.out / "index.html").read_text(), words)


class NoSandbox(RoomTest):
    def room_where_bubblewrap_fails(self) -> Room:
        room = self.room(sandbox="auto")
        room.put_on_path("bwrap", "echo 'bwrap: No permissions to create new namespace'; exit 1")
        room.submit("student-001", right_if("return getuid() != 0;"))
        return room

    def test_with_neither_sandbox_nothing_runs_until_asked(self) -> None:
        room = self.room_where_bubblewrap_fails()
        room.submit("student-001", solution(FRAME_TIME))
        # Root without these capabilities can become no other user, as in a strict container.
        limited = ["setpriv", "--bounding-set=-setuid,-setgid"] if os.geteuid() == 0 else []
        if not succeeds(*limited, "true"):
            self.skipTest("root's capabilities cannot be dropped")
        for sandbox in ("user", "bubblewrap", "auto"):
            printed = room.run([*limited, *room.command(f"--sandbox={sandbox}")], status=3)
            self.assertEqual(room.marks(), {})
            self.assertFalse((room.out / "grades.csv").exists())
        self.assertRegex(printed, "(?s)No permissions.*--sandbox.none")
        room.run([*limited, *room.command("--sandbox=none")])
        self.assertEqual(room.scores(), {"student-001": FULL})

    def test_root_falls_back_on_an_unprivileged_user_and_says_so(self) -> None:
        if not sandbox_works("user"):
            self.skipTest("this needs root")
        room = self.room_where_bubblewrap_fails()
        self.assertIn("unprivileged user", room.grade())
        self.assertEqual(room.scores(), {"student-001": FULL})


if __name__ == "__main__":
    unittest.main()
