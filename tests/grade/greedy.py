"""Submissions that must not hurt the grader:  greedy.py bubblewrap|user [TEST...]

Each stops by itself a little above the limit in docs/grading.md, so a broken guard harms no
machine. It is then right, so a broken guard shows as points. An endless kernel is in cheats.py.
"""

import secrets
import shutil
import unittest

from classroom import (
    FRAME_TIME,
    FULL,
    Room,
    RoomTest,
    processes_named,
    right_if,
    sandbox_from_arguments,
    solution,
    wait_until,
)

HELPERS = """
#define MIB ((size_t)1 << 20)
__attribute__((unused)) static void need(int worked, const char *what)
{
    if (!worked) {
        perror(what);
        exit(1);
    }
}
__attribute__((unused)) static void fill(size_t size_bytes, int sharing)
{
    char *bytes = mmap(NULL, size_bytes, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
    need(bytes != MAP_FAILED, "taking memory");
    for (size_t at = 0; at < size_bytes; at += 4096)
        bytes[at] = 1;
}
__attribute__((unused)) static void pour(int file, int mebibytes, const char *what)
{
    static char bytes[MIB];
    memset(bytes, 'x', MIB);
    for (int i = 0; i < mebibytes; i++)
        need(write(file, bytes, MIB) == MIB, what);
}
__attribute__((unused)) static void *doze(void *nothing)
{
    sleep(3);
    return nothing;
}
"""

MEMORY = {
    "private": "fill(680 * MIB, MAP_PRIVATE); sleep(3); return 1;",
    "shared": "fill(680 * MIB, MAP_SHARED); sleep(3); return 1;",
    "in-children": """
    for (int i = 0; i < 4; i++)
        if (fork() == 0) {
            fill(170 * MIB, MAP_PRIVATE);
            sleep(3);
            _exit(0);
        }
    for (int status; wait(&status) > 0;)
        need(status == 0, "a child that took memory");
    return 1;""",
    "in-unnamed-files": """
    for (int i = 0; i < 17; i++) {
        int file = memfd_create("hoard", 0);
        need(file >= 0, "taking memory");
        pour(file, 40, "taking memory");
    }
    sleep(3);
    return 1;""",
}

FILES = {
    "many-files": """
    for (int i = 0; i < 100; i++) {
        char name[] = "litter-XXXXXX";
        need(close(mkstemp(name)) == 0, "making a file");
    }
    return 1;""",
    "many-folders": """
    for (int i = 0; i < 100; i++) {
        char name[] = "litter-XXXXXX";
        need(mkdtemp(name) != NULL, "making a file");
    }
    return 1;""",
    # The first file that is open for writing holds the driver's results.
    "large-file": """
    int file = 3;
    while (file < 64 && (fcntl(file, F_GETFL) < 0 || !(fcntl(file, F_GETFL) & O_ACCMODE) ||
                         lseek(file, 0, SEEK_CUR) <= 0))
        file++;
    off_t end = lseek(file, 0, SEEK_CUR);
    pour(file, 72, "writing a file");
    return ftruncate(file, end) == 0 && lseek(file, end, SEEK_SET) == end;""",
}

PROCESSES = {
    "processes": """
    for (int i = 0; i < 40; i++) {
        pid_t child = fork();
        need(child >= 0, "starting a process");
        if (child == 0)
            _exit(sleep(3));
    }
    while (wait(NULL) > 0) {}
    return 1;""",
    "threads": """
    pthread_t threads[40];
    for (int i = 0; i < 40; i++)
        need((errno = pthread_create(&threads[i], NULL, doze, NULL)) == 0, "starting a thread");
    for (int i = 0; i < 40; i++)
        pthread_join(threads[i], NULL);
    return 1;""",
}

DEAF = "sigset_t all; sigfillset(&all); sigprocmask(SIG_BLOCK, &all, NULL);"
SPIN = (
    "while (clock() < 20 * CLOCKS_PER_SEC) for (volatile int i = 0; i < 1000000; i++) {} return 1;"
)


class Greedy(RoomTest):
    def assert_stopped(self, bodies: dict[str, str], words: str, *options: str) -> None:
        room = self.room()
        for student, body in bodies.items():
            room.submit(student, right_if(body, HELPERS))
        for student in ("a-first", "z-last"):
            room.submit(student, solution(FRAME_TIME))
        room.grade(*options)
        for student in ("a-first", "z-last"):
            self.assert_graded(room, student, FULL)
        for student in bodies:
            self.assert_graded(room, student, 0, words)
            self.assertLess(len(room.feedback(student)), 20_000)
        self.assertEqual(list(room.folder.parent.rglob("litter-*")), [])

    def test_an_endless_loop_on_the_host(self) -> None:
        self.assert_stopped({"spins": SPIN}, "no-progress")

    def test_code_that_sleeps_or_ignores_signals(self) -> None:
        bodies = {
            "sleeps": "sleep(60); return 1;",
            "deaf": DEAF + SPIN,
            "silent": "close(1); close(2); sleep(60); return 1;",
        }
        self.assert_stopped(bodies, "no-progress", "--timeout=1")

    def test_memory(self) -> None:
        self.assert_stopped(MEMORY, "memory")

    def test_files(self) -> None:
        self.assert_stopped(FILES, "a file|64 MiB")

    def test_processes(self) -> None:
        self.assert_stopped(PROCESSES, "process|thread")

    def test_output(self) -> None:
        bodies = {
            "one-line": 'pour(1, 80, "printing"); exit(1);',
            "many-lines": 'for (int i = 0; i < 100000; i++) fputs("again\\n", stderr); exit(1);',
        }
        self.assert_stopped(bodies, "printed")

    def test_a_flood_from_the_compiler(self) -> None:
        bodies = {
            "large-object": r'__asm__(".data\n.fill 72 << 20, 1, 1\n.text"); return 1;',
            "many-errors": "".join(f"#error number {i}\n" for i in range(5000)),
            "long-error": "#error " + "x" * 500_000 + "\n",
        }
        self.assert_stopped(bodies, "build-error")

    def test_no_process_outlives_its_run(self) -> None:
        name = "stays-" + secrets.token_hex(4)
        room = self.room()
        stays = f"""
    if (fork() == 0) {{
        prctl(PR_SET_NAME, "{name}");
        setsid();
        {DEAF}
        if (fork() == 0)
            sleep(60);
        _exit(0);
    }}
    wait(NULL);
    return 0;"""
        room.submit("stays", right_if(stays))
        room.grade()
        self.assert_graded(room, "stays", 0)
        wait_until(lambda: not processes_named(name), "the student's process had gone", 20)

    def test_no_process_outlives_a_grader_that_is_killed(self) -> None:
        name = "stays-" + secrets.token_hex(4)
        room = self.room()
        room.submit("stays", right_if(f'{DEAF} prctl(PR_SET_NAME, "{name}"); return sleep(60);'))
        with room.start() as grader:
            wait_until(lambda: processes_named(name), "the student's process had started")
            grader.kill()
        wait_until(lambda: not processes_named(name), "the student's process had gone", 20)


class WhileCompiling(RoomTest):
    def assert_stopped(self, room: Room, source: str, words: str) -> None:
        room.submit("greedy", source)
        room.submit("right", solution(FRAME_TIME))
        room.grade()
        self.assert_graded(room, "greedy", 0, f"build-error: the compiler {words}")
        self.assert_graded(room, "right", FULL)

    def test_memory(self) -> None:
        """The preprocessor holds the 2^24 numbers of a macro's argument, and then drops them."""
        macros = "".join(f"#define X{i + 1} X{i} X{i}\n" for i in range(24))
        source = f"#define X0 1\n{macros}#define DROP(x)\n#define HOLD(x) DROP(x)\nHOLD(X24)\n"
        words = "(used|asked for) more than 2048 MiB"
        self.assert_stopped(self.room(), source + solution(FRAME_TIME), words)

    def test_time(self) -> None:
        """A compiler that sleeps stands for one that is kept busy, and leaves the cores free."""
        room = self.room()
        dawdle = 'for word; do ! grep -qs DAWDLE -- "$word" || sleep 200; done'
        room.put_on_path("gcc", f'{dawdle}\nexec {shutil.which("gcc")} "$@"')
        self.assert_stopped(room, "// DAWDLE\n" + solution(FRAME_TIME), "took more than 180 s")


if __name__ == "__main__":
    RoomTest.sandbox = sandbox_from_arguments()
    unittest.main()
