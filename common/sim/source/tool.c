#include "sim/source/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"

typedef struct {
    char *const *arguments;
    posix_spawn_file_actions_t actions;
} tool_request;

static int spawn_tool(void *state)
{
    tool_request *r = state;
    return posix_spawnp(NULL, r->arguments[0], &r->actions, NULL, r->arguments, environ);
}

FILE *tool_start(char *const *arguments, int input, bool keeps_errors)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return NULL;
    tool_request request = {.arguments = arguments};
    posix_spawn_file_actions_init(&request.actions);
    posix_spawn_file_actions_adddup2(&request.actions, input < 0 ? ends[1] : input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&request.actions, ends[1], STDOUT_FILENO);
    if (keeps_errors)
        posix_spawn_file_actions_adddup2(&request.actions, ends[1], STDERR_FILENO);
    else
        posix_spawn_file_actions_addopen(&request.actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    // A program that waits for all its children must not wait for this one. So a go-between starts
    // it, and ends without a SIGCHLD.
    enum { STACK_BYTES = 64 << 10 };
    char *stack = alloc_zeroed(STACK_BYTES, 1);
    pid_t between = clone(spawn_tool, stack + STACK_BYTES, CLONE_VM | CLONE_VFORK, &request);
    if (between > 0)
        (void)TEMP_FAILURE_RETRY(waitpid(between, NULL, __WCLONE));
    free(stack);
    posix_spawn_file_actions_destroy(&request.actions);
    close(ends[1]);
    return fdopen(ends[0], "r");
}
