#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/alloc.h"

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP};

/* What kill() must be given to reach the running child. A signal handler can only use a global. */
static volatile sig_atomic_t running_target;

/* A child in its own group does not hear the terminal's Ctrl-C. */
static void end_child_and_self(int signal_number)
{
    kill(running_target, signal_number);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

double process_clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static bool take_streams(const process_streams *s)
{
    return (s->input < 0 || dup2(s->input, STDIN_FILENO) >= 0) &&
           (s->output < 0 || dup2(s->output, STDOUT_FILENO) >= 0) &&
           (s->errors < 0 || dup2(s->errors, STDERR_FILENO) >= 0) &&
           (s->kept < 0 || fcntl(s->kept, F_SETFD, 0) == 0);
}

static bool prepare_child(const process_request *request, int output)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none; // The simulator's limits and traps are signals, and a mask is inherited.
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (!request->interactive) {
        setpgid(0, 0);
        if (dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) < 0 ||
            dup2(output, STDOUT_FILENO) < 0 || dup2(output, STDERR_FILENO) < 0)
            return false;
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        // A program reads what it prints, so the user's language and numbers must not show.
        if (setenv("LC_ALL", "C.UTF-8", 1) != 0 || unsetenv("LANGUAGE") != 0)
            return false;
    }
    if (request->streams && !take_streams(request->streams))
        return false;
    for (size_t i = 0; i < request->environment.count; i++) {
        const char *change = request->environment.items[i];
        if (strchr(change, '=') ? putenv((char *)change) : unsetenv(change))
            return false;
    }
    // These fail only if the limit is lower already.
    rlim_t memory = request->memory_limit_bytes, file = request->file_limit_bytes;
    if (memory)
        setrlimit(RLIMIT_DATA, &(struct rlimit){memory, memory});
    if (file)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){file, file});
    return !request->folder || chdir(request->folder) == 0;
}

/* Returns the child, or -1 with errno set. A pipe that closes on exec brings back its errno. */
static pid_t start_child(const process_request *request, int output)
{
    int failure[2];
    if (pipe2(failure, O_CLOEXEC) != 0)
        return -1;
    fflush(NULL);
    pid_t child = fork();
    int cause = errno;
    if (child == 0) {
        if (prepare_child(request, output))
            execvp(request->arguments.items[0], (char *const *)request->arguments.items);
        cause = errno;
        _exit(write(failure[1], &cause, sizeof cause) < 0 ? 126 : 127);
    }
    close(failure[1]);
    if (child > 0 && read(failure[0], &cause, sizeof cause) > 0) {
        waitpid(child, NULL, 0);
        child = -1;
    }
    close(failure[0]);
    errno = cause;
    return child;
}

static bool is_below_limit(const process_request *request, const text *output)
{
    size_t limit_bytes = request->output_limit_bytes;
    return output->length < (limit_bytes ? limit_bytes : PROCESS_OUTPUT_LIMIT_BYTES);
}

/* Returns whether anything was read. What is past the limit is dropped, so the writer goes on. */
static bool read_some(const process_request *request, int descriptor, text *output)
{
    char bytes[16384];
    ssize_t got = read(descriptor, bytes, sizeof bytes);
    for (ssize_t i = 0; i < got && is_below_limit(request, output); i++)
        text_append(output, bytes[i] ? &bytes[i] : "?", 1);
    return got > 0;
}

/* The child is not reaped here, so that its number cannot be reused before its group is ended. */
static bool has_ended(pid_t child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/* Returns false if time ran out first. */
static bool watch_child(const process_request *request, pid_t child, int descriptor, text *output)
{
    struct pollfd source = {.fd = request->interactive ? -1 : descriptor, .events = POLLIN};
    double start = process_clock_seconds();
    while (!has_ended(child)) {
        double elapsed = process_clock_seconds() - start;
        if (request->timeout_seconds > 0 && elapsed > request->timeout_seconds)
            return false;
        if (request->tick)
            request->tick(elapsed);
        // An open pipe wakes us when the child ends. Without one, look often while it is young.
        int wait_ms = source.fd >= 0 ? 100 : elapsed < 1 ? 1 : 10;
        if (poll(&source, 1, wait_ms) > 0 && !read_some(request, descriptor, output))
            source.fd = -1;
    }
    return true;
}

static void finish_child(const process_request *request, pid_t child, int descriptor, text *output,
                         process_result *result)
{
    running_target = request->interactive ? child : -child;
    void (*handlers[COUNT_OF(ending_signals)])(int);
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        if ((handlers[i] = signal(ending_signals[i], end_child_and_self)) == SIG_IGN)
            signal(ending_signals[i], SIG_IGN); // As under nohup.

    result->is_stopped = request->attend && !request->attend(request->attendant);
    result->timed_out = !result->is_stopped && !watch_child(request, child, descriptor, output);
    kill(running_target, SIGKILL);
    kill(child, SIGKILL); // It may have left its group.
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        signal(ending_signals[i], handlers[i]);

    int status = 0;
    waitpid(child, &status, 0);
    status = result->is_stopped ? 0 : status;
    result->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    result->status = result->signal ? 128 + result->signal : WEXITSTATUS(status);
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    while (is_below_limit(request, output) && read_some(request, descriptor, output))
        continue;
}

process_result process_run(pool *p, const process_request *request)
{
    process_result result = {.status = 127, .output = ""};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return (process_result){errno, .status = 127, .output = ""};
    signal(SIGCHLD, SIG_DFL); // If our parent ignored it, there would be no status to collect.
    pid_t child = start_child(request, ends[1]);
    result.start_error = child < 0 ? errno : 0;
    close(ends[1]);

    text output = {0};
    if (child > 0)
        finish_child(request, child, ends[0], &output, &result);
    close(ends[0]);
    result.output = pool_keep(p, text_take(&output));
    return result;
}

pid_t process_start(const process_request *request)
{
    signal(SIGCHLD, SIG_DFL);
    return start_child(request, -1);
}

process_result process_wait(const process_request *request, pid_t child)
{
    process_result result = {.output = ""};
    finish_child(request, child, -1, &(text){0}, &result);
    return result;
}

process_result process_ask(pool *p, const char *tool, const char *option)
{
    process_request request = {.timeout_seconds = 60};
    LIST_ADD(p, &request.arguments, tool, option);
    return process_run(p, &request);
}
