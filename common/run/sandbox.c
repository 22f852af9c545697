/* Finds the kind of sandbox that works on this machine. */
#include "run/sandbox.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/files.h"
#include "warden/confine.h"

#define SYSTEM_CACHE "/var/cache/warpup"

static const char *const kind_names[] = {"auto", "bubblewrap", "user", "none"};

bool sandbox_kind_named(const char *name, sandbox_kind *kind)
{
    int index = list_find(&(string_list){(const char **)kind_names, COUNT_OF(kind_names)}, name);
    *kind = index < 0 ? *kind : (sandbox_kind)index;
    return index >= 0;
}

const char *sandbox_name(const sandbox *box)
{
    return box ? kind_names[box->kind] : "";
}

/* Returns NULL, or why @p box cannot run a program that reads the course's headers. */
static const char *try_out(pool *p, const setup *s, const sandbox *box)
{
    const char *scratch = setup_scratch_folder(p, s);
    // With a full cache every exercise will be an error, and the sandbox is not to blame.
    sandbox_request request = {{.folder = scratch ? scratch : "/", .timeout_seconds = 60},
                               .limits = SANDBOX_RUNNING};
    string_list command = {0};
    LIST_ADD(p, &command, "-I", pool_format(p, "%s/include", s->common));
    request.readable = view_of_headers(p, s, &command);
    if (scratch)
        LIST_ADD(p, &request.writable, scratch);
    LIST_ADD(p, &request.process.arguments, "/bin/sh", "-c", scratch ? "cd \"$TMPDIR\"" : ":");
    sandbox_result tried = sandbox_run(p, box, &request);
    if (scratch)
        folder_remove(scratch);
    if (tried.trouble || tried.process.status == 0)
        return tried.trouble;
    return pool_format(p, "a trial ended with status %d: %.*s", tried.process.status,
                       (int)strcspn(tried.process.output, "\n"), tried.process.output);
}

static const char *try_bubblewrap(pool *p, const setup *s, sandbox *box)
{
    box->kind = SANDBOX_BUBBLEWRAP;
    box->changes_user = geteuid() == 0;
    if (box->changes_user && !try_out(p, s, box))
        return NULL;
    box->changes_user = false; // The root of a user namespace may have no other user to become.
    return try_out(p, s, box);
}

/* Files in the cache are named by hashes, so who cannot list them cannot find another's. */
static void close_cache(pool *p, const setup *s)
{
    static const char *const parts[] = {"answers", "compiles", "objects", "programs",
                                        "scratch", "variants", "verdicts"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const char *folder = pool_format(p, "%s/%s", s->cache, parts[i]);
        if (folder_make(folder))
            chmod(folder, 0711);
    }
}

static const char *try_user(pool *p, setup *s, sandbox *box)
{
    if (geteuid() != 0)
        return "only root can change to another user";
    box->kind = SANDBOX_USER;
    box->changes_user = true;
    close_cache(p, s);
    const char *trouble = try_out(p, s, box);
    if (!trouble)
        return NULL;
    // In a plain container the cache, and often the course, lie in root's home, which is closed.
    box->may_enter = landlock_version() >= LANDLOCK_COMPLETE_VERSION;
    if (box->may_enter && !try_out(p, s, box))
        return NULL;
    box->may_enter = false;
    if (getenv("WARPUP_CACHE") || !folder_make(SYSTEM_CACHE))
        return trouble;
    s->cache = SYSTEM_CACHE;
    close_cache(p, s);
    return try_out(p, s, box);
}

const char *sandbox_open(pool *p, setup *s, sandbox_kind wanted, const string_list *secrets,
                         sandbox *box)
{
    string_list hidden = {0};
    LIST_ADD(p, &hidden, s->root, s->cache, s->workspace);
    list_add_all(p, &hidden, secrets->items);
    *box = (sandbox){SANDBOX_NONE, .warden = pool_format(p, "%s/lib/warpup-warden", s->build),
                     .system = view_of_system(p, s, &hidden)};
    if (wanted == SANDBOX_NONE)
        return try_out(p, s, box);
    if (wanted == SANDBOX_USER)
        return try_user(p, s, box);
    const char *no_bubblewrap = try_bubblewrap(p, s, box);
    if (!no_bubblewrap || wanted == SANDBOX_BUBBLEWRAP)
        return no_bubblewrap;
    const char *no_user = try_user(p, s, box);
    return no_user
               ? pool_format(p, "with bubblewrap, %s; and without it, %s", no_bubblewrap, no_user)
               : NULL;
}

const char *sandbox_describe(pool *p, const sandbox *box)
{
    if (box->kind == SANDBOX_BUBBLEWRAP)
        return "Sandbox: bubblewrap, with resource limits.";
    return pool_format(p, "Sandbox: %s, with resource limits. %s %s",
                       box->kind == SANDBOX_USER ? "an unprivileged user"
                                                 : "none, only the grader's own user",
                       landlock_version() ? "Landlock hides other files."
                                          : "Answers can read whatever that user can.",
                       filter_is_available() ? "The network is closed." : "The network is open.");
}
