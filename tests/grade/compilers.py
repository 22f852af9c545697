"""The sandbox shows the compilers, wherever they are:  compilers.py bubblewrap|user [TEST...]"""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from classroom import (
    FRAME_TIME,
    FULL,
    STUB,
    Room,
    RoomTest,
    edited,
    nvcc,
    right_if,
    sandbox_from_arguments,
    solution,
    write,
    write_script,
)


def output_of(*command: str | Path) -> str:
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=True
    ).stdout


def real_toolkit() -> Path:
    plan = output_of(nvcc(), "--dryrun", "-c", "-x", "cu", "/dev/null")
    return Path(re.findall(r"^#\$ _HERE_=(.*)", plan, re.MULTILINE)[0]).resolve().parent


def another_gcc(prefix: Path) -> Path:
    """A copy of gcc's driver, which looks for its parts beside itself. Returns its path."""
    parts = Path(output_of("gcc", "-print-libgcc-file-name").strip()).parent
    system = parts.parents[3]
    (prefix / "bin").mkdir(parents=True)
    for name in ("gcc", "g++"):
        shutil.copy(system / "bin" / name, prefix / "bin")
    for name in ("lib", "libexec", "include"):
        if (system / name).exists():
            (prefix / name).symlink_to(system / name)
    return prefix / "bin/gcc"


class Compilers(RoomTest):
    def assert_right_answer_passes(self, room: Room, exercise: str = FRAME_TIME) -> None:
        """The comment keeps an object that another test compiled from being used."""
        room.submit("student-001", f"// {room.folder.name}\n{solution(exercise)}", exercise)
        room.grade()
        self.assert_graded(room, "student-001", FULL)

    def test_nvcc_is_a_script_that_reaches_the_toolkit_through_a_link(self) -> None:
        room = self.room(STUB)
        (room.folder / "cuda").symlink_to(real_toolkit())
        wrapper = write_script(
            room.folder / "local/bin/nvcc", 'exec "${0%/*}/../../cuda/bin/nvcc" "$@"'
        )
        settings = room.use_a_copy_of_warpup() / "toolkit.conf"
        settings.write_text(edited(settings.read_text(), f"NVCC={nvcc()}", f"NVCC={wrapper}"))
        self.assert_right_answer_passes(room, STUB)

    def test_nvcc_is_told_to_use_another_gcc(self) -> None:
        room = self.room(STUB)
        room.environment["NVCC_PREPEND_FLAGS"] = f"-ccbin {another_gcc(room.folder / 'opt')}"
        self.assert_right_answer_passes(room, STUB)

    def test_gcc_is_a_script_that_starts_one_elsewhere(self) -> None:
        room = self.room()
        room.put_on_path("gcc", f'exec {another_gcc(room.folder / "opt")} "$@"')
        self.assert_right_answer_passes(room)

    @unittest.skipUnless(shutil.which("ccache"), "there is no ccache")
    def test_gcc_is_ccache(self) -> None:
        room = self.room()
        (room.folder / "ccache").mkdir()
        (room.folder / "ccache/gcc").symlink_to(str(shutil.which("ccache")))
        room.environment["PATH"] = f"{room.folder}/ccache:{os.environ['PATH']}"
        room.environment["CCACHE_DIR"] = str(room.folder / "ccache/store")
        self.assert_right_answer_passes(room)

    def test_gcc_needs_a_folder_on_the_library_path(self) -> None:
        room = self.room()
        write(room.folder, {"module/lib/needed": "", "closed/lib/unused": ""})
        (room.folder / "closed").chmod(0o700)
        room.environment["LD_LIBRARY_PATH"] = f"{room.folder}/module/lib:{room.folder}/closed/lib"
        needs = f"cat {room.folder}/module/lib/needed"
        room.put_on_path("gcc", f'{needs} && exec {shutil.which("gcc")} "$@"')
        self.assert_right_answer_passes(room)

    def test_what_is_missed_gets_advice_that_works(self) -> None:
        room = self.room()
        helper = write_script(room.folder / "site/helper", f'exec {shutil.which("gcc")} "$@"')
        room.put_on_path("gcc", f'exec {helper} "$@"')
        room.submit("student-001", f"// {room.folder.name}\n{solution(FRAME_TIME)}")
        self.assertRegex(room.grade(status=3), f"(?s){helper}.*WARPUP_TOOL_FOLDERS")
        self.assertEqual(room.scores(), {"student-001": None})

        room.environment["WARPUP_TOOL_FOLDERS"] = str(helper.parent)
        self.assert_right_answer_passes(room)

    def test_a_named_folder_shows_neither_the_class_nor_the_secret(self) -> None:
        room = self.room()
        write(room.folder, {"site/open": ""})
        room.out = room.folder / "site/grades"
        room.secret.chmod(0o644)
        room.environment["WARPUP_TOOL_FOLDERS"] = str(room.folder)
        hidden = (room.secret, room.submissions, room.out / "state", room.out)
        seen = " && ".join(f'open("{path}", O_RDONLY) < 0' for path in hidden)
        shown = f'open("{room.folder}/site/open", O_RDONLY) >= 0'
        room.submit("student-001", right_if(f"return {shown} && {seen};"))
        room.grade()
        self.assert_graded(room, "student-001", FULL)

    def test_a_named_folder_must_be_one(self) -> None:
        room = self.room()
        room.submit("student-001", solution(FRAME_TIME))
        for name in ("submissions", "/", "/no/such/folder"):
            room.environment["WARPUP_TOOL_FOLDERS"] = f"/usr/bin:{name}"
            self.assertIn(f"WARPUP_TOOL_FOLDERS holds '{name}'", room.grade(status=2))


if __name__ == "__main__":
    RoomTest.sandbox = sandbox_from_arguments()
    unittest.main()
