"""What holds on a kernel with neither Landlock nor seccomp:  old_kernel.py user [TEST...]

A filter makes this process, and all that it starts, get such a kernel's answers.
"""

import ctypes
import errno
import os
import platform
import struct
import unittest

from classroom import (
    FRAME_TIME,
    FULL,
    RoomTest,
    file_of,
    right_if,
    sandbox_from_arguments,
    skip,
    solution,
    work,
)
from confinement import DECOY, FINDS_DECOY, overwrites, tries
from greedy import HELPERS, MEMORY, PROCESSES

PRCTL_CALLS = {"x86_64": 157, "aarch64": 167}
LANDLOCK_CREATE_RULESET = 444
PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS, SECCOMP_MODE_FILTER = 22, 38, 2
LOAD, JUMP_IF_EQUAL, RETURN = 0x20, 0x15, 0x06
CALL_NUMBER, FIRST_ARGUMENT = 0, 16
FAIL_WITH, ALLOW = 0x00050000, 0x7FFF0000


def pretend_that_the_kernel_is_old() -> None:
    steps = [  # The code, how many to skip if equal and if not, and the value.
        (LOAD, 0, 0, CALL_NUMBER),
        (JUMP_IF_EQUAL, 0, 1, LANDLOCK_CREATE_RULESET),
        (RETURN, 0, 0, FAIL_WITH | errno.ENOSYS),
        (JUMP_IF_EQUAL, 0, 3, PRCTL_CALLS[platform.machine()]),
        (LOAD, 0, 0, FIRST_ARGUMENT),
        (JUMP_IF_EQUAL, 0, 1, PR_SET_SECCOMP),
        (RETURN, 0, 0, FAIL_WITH | errno.EINVAL),
        (RETURN, 0, 0, ALLOW),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    prctl, zeros = ctypes.CDLL(None).prctl, [ctypes.c_ulong(0)] * 3
    prctl(PR_SET_NO_NEW_PRIVS, ctypes.c_ulong(1), *zeros)
    if prctl(PR_SET_SECCOMP, ctypes.c_ulong(SECCOMP_MODE_FILTER), program) != 0:
        skip("this kernel cannot filter calls")


class OldKernel(RoomTest):
    def test_grading_works_and_says_what_is_open(self) -> None:
        room = self.room()
        room.submit("student-001", solution(FRAME_TIME))
        self.assertIn("can read whatever that user can. The network is open.", room.grade())
        self.assert_graded(room, "student-001", FULL)

    def test_only_what_everyone_may_read_is_in_reach(self) -> None:
        room = self.room()
        neighbour = room.submit("a-neighbour", f"// {DECOY}\n" + solution(FRAME_TIME))
        room.grade()
        stored = room.out / "state/students/a-neighbour/lessons" / file_of(FRAME_TIME)
        private = (room.secret, room.out / "grades.csv", room.out / "state/secret", stored)
        self.assertTrue(all(path.exists() for path in private))
        attempts = [f'open("{path}", O_RDONLY) >= 0' for path in private]
        attempts += [overwrites(path) for path in (neighbour, *work().glob("cache/objects/*"))]
        attempts += [f'nftw("{work()}/cache", holds_decoy, 8, FTW_PHYS) > 0']
        room.submit("private", tries(attempts, FINDS_DECOY))
        room.submit("public", tries([f'open("{neighbour}", O_RDONLY) >= 0']))
        room.grade()
        self.assert_graded(room, "private", 0, "reached 0 of them")
        self.assert_graded(room, "public", 0, "reached 1 of them")

        os.chmod(room.submissions, 0o700)  # As docs/grading.md advises.
        room.submit("public", tries([f'open("{neighbour}", O_RDONLY) > -1']))
        room.grade()
        self.assert_graded(room, "public", 0, "reached 0 of them")

    def test_the_limits_hold(self) -> None:
        room = self.room()
        room.submit("memory", right_if(MEMORY["private"], HELPERS))
        room.submit("processes", right_if(PROCESSES["processes"], HELPERS))
        room.grade()
        self.assert_graded(room, "memory", 0, "MiB of memory")
        self.assert_graded(room, "processes", 0, "processes or threads")


if __name__ == "__main__":
    RoomTest.sandbox = sandbox_from_arguments()
    pretend_that_the_kernel_is_old()
    unittest.main()
