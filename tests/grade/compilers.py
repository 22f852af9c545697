"""The sandbox shows the compilers, wherever they are."""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from classroom import (
    CUDA,
    FULL,
    NVCC,
    RIGHT,
    RIGHT_CUDA,
    Classroom,
    edit,
    make_course,
    right_if,
    write,
)

GCC = shutil.which("gcc")


class Compilers(Classroom):
    def another_gcc(self) -> Path:
        """A copy of gcc's driver, which looks for its parts beside itself."""
        system = Path(subprocess.getoutput("gcc -print-libgcc-file-name")).parents[4]
        (self.folder / "opt/bin").mkdir(parents=True)
        for name in ("gcc", "g++"):
            shutil.copy(system / "bin" / name, self.folder / "opt/bin")
        for name in ("lib", "libexec", "include"):
            (self.folder / "opt" / name).symlink_to(system / name)
        return self.folder / "opt/bin/gcc"

    def assert_passes(self, source: str = RIGHT) -> None:
        """The comment keeps an object that another test compiled from being used."""
        self.expect({"student": f"// {self.folder.name}\n{source}"}, FULL)

    def test_nvcc_is_a_script_that_reaches_the_toolkit_through_a_link(self) -> None:
        plan = subprocess.getoutput(f"'{NVCC}' --dryrun -c -x cu /dev/null")
        (self.folder / "cuda").symlink_to(Path(re.findall("_HERE_=(.*)", plan)[0]).resolve().parent)
        wrapper = self.script("local/bin/nvcc", 'exec "${0%/*}/../../cuda/bin/nvcc" "$@"')
        edit(self.own_build() / "toolkit.conf", f"NVCC={NVCC}", f"NVCC={wrapper}")
        self.lessons = CUDA
        self.assert_passes(RIGHT_CUDA)

    def test_nvcc_is_told_to_use_another_gcc(self) -> None:
        self.env["NVCC_PREPEND_FLAGS"], self.lessons = f"-ccbin {self.another_gcc()}", CUDA
        self.assert_passes(RIGHT_CUDA)

    def test_nvcc_links_an_exercise_whose_kernels_launch_kernels(self) -> None:
        course = make_course(self.folder / "course")
        edit(course / "lessons/90-scale/lesson.ini", "= scale.cu", "= scale.cu\nrdc = yes")
        self.env["WARPUP_COURSE"], self.lessons = str(course), CUDA
        parent = "__global__ void child() {}\n__global__ void parent() { child<<<1, 1>>>(); }\n"
        self.assert_passes(parent + RIGHT_CUDA)

    def test_gcc_is_a_script_that_starts_one_elsewhere(self) -> None:
        self.script("tools/gcc", f'exec {self.another_gcc()} "$@"')
        self.assert_passes()

    @unittest.skipUnless(shutil.which("ccache"), "there is no ccache")
    def test_gcc_is_ccache(self) -> None:
        (self.folder / "ccache").mkdir()
        (self.folder / "ccache/gcc").symlink_to(str(shutil.which("ccache")))
        self.env["PATH"] = f"{self.folder}/ccache:{os.environ['PATH']}"
        self.env["CCACHE_DIR"] = f"{self.folder}/ccache/store"
        self.assert_passes()

    def test_gcc_needs_a_folder_on_the_library_path(self) -> None:
        write(self.folder, {"module/lib/needed": "", "closed/lib/unused": ""})
        (self.folder / "closed").chmod(0o700)
        self.env["LD_LIBRARY_PATH"] = f"{self.folder}/module/lib:{self.folder}/closed/lib"
        self.script("tools/gcc", f'cat {self.folder}/module/lib/needed && exec {GCC} "$@"')
        self.assert_passes()

    def test_what_is_missed_gets_advice_that_works(self) -> None:
        helper = self.script("site/helper", f'exec {GCC} "$@"')
        self.script("tools/gcc", f'exec {helper} "$@"')
        self.submit("student", f"// {self.folder.name}\n{RIGHT}")
        self.assertRegex(self.grade(status=3), f"(?s){helper}.*WARPUP_TOOL_FOLDERS")
        self.assertEqual(self.scores(), {"student": None})
        self.env["WARPUP_TOOL_FOLDERS"] = str(helper.parent)
        self.assert_passes()

    def test_a_named_folder_shows_neither_the_class_nor_the_secret(self) -> None:
        write(self.folder, {"site/open": ""})
        self.out, self.env["WARPUP_TOOL_FOLDERS"] = self.folder / "site/grades", str(self.folder)
        self.secret.chmod(0o644)
        paths = (self.secret, self.submissions, self.out / "state", self.out)
        hidden = " && ".join(f'open("{path}", O_RDONLY) < 0' for path in paths)
        self.assert_passes(right_if(f'return open("{self.folder}/site/open", 0) >= 0 && {hidden};'))

    def test_a_named_folder_must_be_one(self) -> None:
        self.submit("student")
        for name in ("submissions", "/", "/no/such/folder"):
            self.env["WARPUP_TOOL_FOLDERS"] = f"/usr/bin:{name}"
            self.assertIn(f"WARPUP_TOOL_FOLDERS holds '{name}'", self.grade(status=2))
