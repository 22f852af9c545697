/* One confined step: the command line of bubblewrap and the warden, and the warden's reply. */
#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "run/sandbox.h"
#include "warden/orders.h"

#define MIB (1ULL << 20)

/* Neither Debian nor systemd gives these out, and a container's 65536 users include them. */
enum { FIRST_SPARE_USER = 60706, SPARE_USER_COUNT = 478 };

typedef struct {
    uid_t id;  // 0 if the user does not change.
    int claim; // Closing it lets another step be this user.
} spare_user;

/* A name in the abstract socket space is a lock that needs no file, and ends with its process. */
static bool claim_user(spare_user *user)
{
    user->claim = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    for (int i = 0; user->claim >= 0 && i < SPARE_USER_COUNT; i++) {
        user->id = FIRST_SPARE_USER + (uid_t)(getpid() + i) % SPARE_USER_COUNT;
        struct sockaddr_un name = {.sun_family = AF_UNIX};
        snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "warpup-user-%u", user->id);
        if (!getpwuid(user->id) && bind(user->claim, (struct sockaddr *)&name, sizeof name) == 0)
            return true;
    }
    return false;
}

static bool hand_over(pool *p, const string_list *writable, uid_t owner)
{
    bool done = true;
    for (size_t i = 0; i < writable->count; i++) {
        const char *path = writable->items[i];
        done = done && lchown(path, owner, (gid_t)-1) == 0;
        string_list names = folder_list(p, path);
        for (size_t k = 0; k < names.count; k++)
            done = done && lchown(pool_format(p, "%s/%s", path, names.items[k]), owner, -1) == 0;
    }
    return done;
}

static bool prepare(pool *p, const sandbox *box, const sandbox_request *request, spare_user *user)
{
    for (size_t i = 0; i < request->writable.count; i++)
        if (access(request->writable.items[i], F_OK) != 0 &&
            !file_replace(request->writable.items[i], "", 0))
            return false;
    return !box->changes_user || (claim_user(user) && chmod(request->process.folder, 0711) == 0 &&
                                  hand_over(p, &request->writable, user->id));
}

static string_list all_readable(pool *p, const sandbox *box, const sandbox_request *request)
{
    string_list paths = {0};
    list_add_all(p, &paths, box->system.items);
    list_add_all(p, &paths, request->readable.items);
    for (const char **word = request->process.arguments.items; *word; word++)
        if (**word == '/' && file_exists(*word) && !view_covers(*word, &paths) &&
            !view_covers(*word, &request->writable))
            LIST_ADD(p, &paths, *word);
    return paths;
}

/* The folders that bubblewrap makes unasked, on the way to a mount, are closed to other users. */
static void add_mounts(pool *p, const char *option, const string_list *paths, string_list *command)
{
    for (size_t i = 0; i < paths->count; i++)
        LIST_ADD(p, command, "--dir", path_folder(p, paths->items[i]), option, paths->items[i],
                 paths->items[i]);
}

static void add_bubblewrap(pool *p, const sandbox *box, const sandbox_request *request,
                           const string_list *readable, string_list *command)
{
    LIST_ADD(p, command, "bwrap", "--unshare-pid", "--unshare-net", "--unshare-ipc",
             "--unshare-uts", "--as-pid-1", "--die-with-parent", "--new-session");
    if (geteuid() == 0)
        LIST_ADD(p, command, "--cap-drop", "ALL");
    if (box->changes_user) // The warden needs these. The program loses them with its user.
        LIST_ADD(p, command, "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--cap-add",
                 "CAP_KILL");
    LIST_ADD(p, command, "--proc", "/proc", "--dev", "/dev", "--dir", request->process.folder);
    string_list warden = {0};
    if (!view_covers(box->warden, readable))
        LIST_ADD(p, &warden, box->warden);
    add_mounts(p, "--ro-bind", &warden, command);
    add_mounts(p, "--ro-bind", readable, command);
    add_mounts(p, "--bind", &request->writable, command);
    LIST_ADD(p, command, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir",
             request->process.folder, "--");
}

static void add_orders(pool *p, char letter, const string_list *values, string_list *command)
{
    for (size_t i = 0; i < values->count; i++)
        LIST_ADD(p, command, pool_format(p, "%c%s", letter, values->items[i]));
}

/* A platform may keep its tokens in the environment, so only what the tools need is passed on. */
static string_list variables_for(pool *p, const process_request *process)
{
    static const char *const passed_on[] = {
        "PATH",       "LD_LIBRARY_PATH", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS",
        "NVCC_CCBIN", "CPATH",           "C_INCLUDE_PATH",     "CPLUS_INCLUDE_PATH",
        NULL};
    string_list variables = {0};
    for (const char *const *name = passed_on; *name; name++)
        if (getenv(*name))
            LIST_ADD(p, &variables, pool_format(p, "%s=%s", *name, getenv(*name)));
    LIST_ADD(p, &variables, pool_format(p, "TMPDIR=%s", process->folder),
             pool_format(p, "HOME=%s", process->folder));
    LIST_ADD(p, &variables, "CCACHE_DISABLE=1"); // It may stand in for gcc, and cannot write here.
    for (size_t i = 0; i < process->environment.count; i++)
        if (strchr(process->environment.items[i], '='))
            LIST_ADD(p, &variables, process->environment.items[i]);
    return variables;
}

static string_list command_for(pool *p, const sandbox *box, const sandbox_request *request,
                               uid_t user, int reply)
{
    string_list command = {0}, readable = all_readable(p, box, request);
    string_list variables = variables_for(p, &request->process);
    if (box->kind == SANDBOX_BUBBLEWRAP)
        add_bubblewrap(p, box, request, &readable, &command);
    const sandbox_limits *most = &request->limits;
    LIST_ADD(p, &command, box->warden,
             pool_format(p, ORDERS_FORMAT, reply, user, most->memory_mib * MIB,
                         most->file_mib * MIB, (unsigned)request->process.timeout_seconds,
                         most->may_create, box->may_enter));
    add_orders(p, 'r', &readable, &command);
    add_orders(p, 'w', &request->writable, &command);
    add_orders(p, 'e', &variables, &command);
    LIST_ADD(p, &command, "--");
    list_add_all(p, &command, request->process.arguments.items);
    return command;
}

static void read_reply(pool *p, const sandbox_request *request, const warden_reply *reply,
                       sandbox_result *result)
{
    process_result *ran = &result->process;
    ran->signal = WIFSIGNALED(reply->wait_status) ? WTERMSIG(reply->wait_status) : 0;
    ran->status = ran->signal ? 128 + ran->signal : WEXITSTATUS(reply->wait_status);
    ran->timed_out = reply->how == ENDING_TIME;
    ran->start_error = reply->how == ENDING_NOT_STARTED ? reply->error : 0;
    if (reply->how == ENDING_NOT_CONFINED)
        result->trouble = pool_format(p, "%s%s%s", reply->step, reply->error ? ": " : "",
                                      reply->error ? strerror(reply->error) : "");
    else if (reply->how == ENDING_TIME)
        result->excess = pool_format(p, "took more than %.0f s", request->process.timeout_seconds);
    else if (reply->how == ENDING_MEMORY)
        result->excess =
            pool_format(p, "used more than %u MiB of memory", request->limits.memory_mib);
    else if (reply->how == ENDING_TASKS)
        result->excess =
            pool_format(p, "started more than %d processes or threads", WARDEN_TASK_LIMIT);
    else if (ran->signal == SIGKILL || ran->signal == SIGTERM)
        result->trouble = "the program was ended from outside: the machine may be short of memory";
    else if (ran->signal == SIGXFSZ)
        result->excess =
            pool_format(p, "wrote a file of more than %u MiB", request->limits.file_mib);
}

static sandbox_result run_warden(pool *p, const sandbox *box, const sandbox_request *request,
                                 uid_t user)
{
    int ends[2];
    if (pipe2(ends, O_NONBLOCK) != 0)
        return (sandbox_result){.process.output = "", .trouble = strerror(errno)};
    process_request outer = {.arguments = command_for(p, box, request, user, ends[1]),
                             .folder = request->process.folder,
                             .output_limit_bytes = request->process.output_limit_bytes,
                             .streams = request->process.streams,
                             .tick = request->process.tick};
    sandbox_result result = {.process = process_run(p, &outer)};
    warden_reply reply;
    const char *tool = outer.arguments.items[0], *said = result.process.output;
    if (read(ends[0], &reply, sizeof reply) == sizeof reply)
        read_reply(p, request, &reply, &result);
    else if (result.process.start_error)
        result.trouble =
            pool_format(p, "cannot run %s: %s", tool, strerror(result.process.start_error));
    else
        result.trouble = pool_format(p, "%s ended with status %d: %.*s", tool,
                                     result.process.status, (int)strcspn(said, "\n"), said);
    close(ends[0]);
    close(ends[1]);
    return result;
}

sandbox_result sandbox_run(pool *p, const sandbox *box, const sandbox_request *request)
{
    spare_user user = {0, -1};
    sandbox_result result = {.process.output = ""};
    if (prepare(p, box, request, &user))
        result = run_warden(p, box, request, user.id);
    else
        result.trouble = pool_format(p, "cannot prepare %s for a confined step: %s",
                                     request->process.folder, strerror(errno));
    // What it made goes into the cache, where the next to be this user must not own it.
    if (user.id && !hand_over(p, &request->writable, 0) && !result.trouble)
        result.trouble = pool_format(p, "cannot take back the results: %s", strerror(errno));
    if (user.claim >= 0)
        close(user.claim);
    return result;
}
