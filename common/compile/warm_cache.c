/* Fills the cache on all of a machine's cores. */
#include "compile/cache.h"

#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/terminal.h"
#include "compile/sides.h"

enum { MOST_WORKERS = 64 };

void cache_warm(const char *activity, size_t count, void (*job)(void *shared, size_t index),
                void *shared)
{
    int worker_count = (int)fmin(fmin(sides_job_limit(), MOST_WORKERS), (double)count);
    if (worker_count < 2 || fflush(NULL) != 0)
        return;
    atomic_size_t *next =
        mmap(NULL, sizeof *next, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (next == MAP_FAILED)
        return;

    pid_t workers[MOST_WORKERS];
    for (int i = 0; i < worker_count; i++) {
        if ((workers[i] = fork()) != 0)
            continue;
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        terminal_mute_activity();
        setenv("WARPUP_JOBS", "1", 1);
        for (size_t index; (index = atomic_fetch_add(next, 1)) < count;)
            job(shared, index);
        _exit(0);
    }
    terminal_set_activity(activity, "for the benchmarks");
    for (int i = 0, waited_ms = 0; i < worker_count; i++) {
        for (; workers[i] > 0 && waitpid(workers[i], NULL, WNOHANG) == 0; waited_ms += 10) {
            if (waited_ms % 100 == 0)
                terminal_tick(waited_ms * 1e-3);
            usleep(10000);
        }
    }
    terminal_clear_activity();
    munmap(next, sizeof *next);
}
