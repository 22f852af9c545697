#include "machine/setup.h"

#include <errno.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/ini.h"
#include "base/sha256.h"
#include "machine/free_memory.h"
#include "machine/limits.h"

static const char *read_conf(pool *p, const setup *s, const char *name)
{
    const char *conf = file_read(p, pool_format(p, "%s/%s", s->build, name), 1 << 16, NULL);
    return conf ? conf : "";
}

static const char *conf_value(pool *p, const char *conf, const char *key)
{
    ini file = ini_parse(p, conf);
    for (size_t i = 0; i < file.entry_count; i++)
        if (file.entries[i].key && strcmp(file.entries[i].key, key) == 0)
            return file.entries[i].value;
    return NULL;
}

static const char *from_environment(pool *p, const setup *s, const char *name, const char *fallback)
{
    const char *path = getenv(name);
    if (!path || !*path)
        return fallback;
    return path[0] == '/' ? path : pool_format(p, "%s/%s", s->here, path);
}

static const char *find_course(pool *p, setup *s)
{
    const char *from_build = conf_value(p, read_conf(p, s, "course.conf"), "COURSE");
    const char *root = from_environment(
        p, s, "WARPUP_COURSE", pool_format(p, "%s/%s", s->build, from_build ? from_build : ".."));
    s->root = path_resolve(p, root);
    s->workspace = s->root;
    s->common = path_resolve(p, pool_format(p, "%s/common", root));
    if (!s->root || !s->common || !folder_exists(pool_format(p, "%s/lessons", root)))
        return pool_format(
            p, "%s does not hold lessons/ and common/. Run make in the course's folder.", root);
    return NULL;
}

/* A clone that lies inside a workspace is still a clone, so the search ends at the course. */
static void find_workspace(pool *p, setup *s)
{
    for (const char *folder = s->here; *folder; folder = path_folder(p, folder)) {
        const char *marker = pool_format(p, "%s/assignment.ini", folder);
        if (file_exists(marker)) {
            s->workspace = folder;
            s->assignment_file = marker;
            return;
        }
        if (strcmp(folder, "/") == 0 || strcmp(folder, s->root) == 0)
            return;
    }
}

/* An installation, or somebody else's clone, serves many users: each has a cache of their own. */
static const char *default_cache(pool *p, const setup *s)
{
    if (!s->is_installed && access(s->build, W_OK) == 0)
        return pool_format(p, "%s/cache", s->build);
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (caches && caches[0] == '/')
        return pool_format(p, "%s/warpup", caches);
    if (!home || home[0] != '/') {
        const struct passwd *user = getpwuid(geteuid());
        home = user ? user->pw_dir : "";
    }
    return pool_format(p, "%s/.cache/warpup", home);
}

/* An installation names the toolkit that it brought along from its build folder. */
static const char *toolkit_path(pool *p, const setup *s, const char *conf, const char *key)
{
    const char *path = conf_value(p, conf, key);
    return !path || path[0] == '/' ? path : pool_format(p, "%s/%s", s->build, path);
}

/* Unlike file_stamp(), it survives an archive, so a cache that was filled in a container's image is
 * still good when the image is unpacked. */
static const char *portable_stamp(pool *p, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return "-";
    return pool_format(p, "%lld.%lld", (long long)status.st_size, (long long)status.st_mtime);
}

static const char *find_toolkit(pool *p, setup *s)
{
    const char *conf = read_conf(p, s, "toolkit.conf");
    s->nvcc = toolkit_path(p, s, conf, "NVCC");
    s->nvcc_version = conf_value(p, conf, "NVCC_VERSION");
    s->cuda_include = toolkit_path(p, s, conf, "CUDA_INCLUDE");
    s->cuda_lib = toolkit_path(p, s, conf, "CUDA_LIB");
    if (!s->nvcc || !s->nvcc_version || !s->cuda_include || !s->cuda_lib)
        return pool_format(p, "%s/toolkit.conf is missing or incomplete. %s", s->build,
                           setup_remedy(p, s, ""));

    const char *link = pool_format(p, "%s/cuda/real-ptxas", s->build);
    const char *ptxas = path_resolve(p, link);
    s->ptxas = ptxas ? ptxas : link;

    // nvcc takes more flags from the environment, and gcc more folders of headers.
    static const char *const variables[] = {
        "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS",  "NVCC_CCBIN", "CPATH",
        "C_INCLUDE_PATH",     "CPLUS_INCLUDE_PATH", NULL};
    string_list identity = {0};
    LIST_ADD(p, &identity, conf, portable_stamp(p, s->nvcc));
    for (const char *const *name = variables; *name; name++) {
        const char *value = getenv(*name);
        LIST_ADD(p, &identity, value ? value : "");
    }
    s->toolkit_id = pool_format(p, "%s", sha256_of_strings(identity.items).hex);
    return NULL;
}

/* Otherwise every program would die of an illegal instruction, and its author get the blame. */
static const char *confirm_processor(pool *p, const setup *s)
{
    const char *needed = conf_value(p, read_conf(p, s, "simulator.conf"), "NEEDS");
    const char *present = system_file_value("/proc/cpuinfo", "flags");
    string_list features = pool_split(p, needed && present ? needed : "", " ");
    for (size_t i = 0; i < features.count; i++)
        if (!strcasestr(pool_format(p, " %s ", present), pool_format(p, " %s ", features.items[i])))
            return pool_format(p,
                               "the simulator was built for a processor with %s, which this one "
                               "lacks. %s It will then run on any.",
                               features.items[i], setup_remedy(p, s, " SIM_ARCH="));
    return NULL;
}

const char *setup_locate(pool *p, setup *s)
{
    *s = (setup){.self = path_resolve(p, "/proc/self/exe"), .here = path_resolve(p, ".")};
    if (!s->self)
        return "/proc is not mounted, so Warpup cannot find its own files.";
    s->here = s->here ? s->here : "";
    s->build = path_folder(p, path_folder(p, s->self));
    s->is_installed = file_exists(pool_format(p, "%s/installed.txt", s->build));
    s->cache = from_environment(p, s, "WARPUP_CACHE", default_cache(p, s));
    const char *libraries = pool_format(p, "%s/lib", s->build);
    s->prober = pool_format(p, "%s/lib/probes/cc1plus", s->build);
    s->simulator =
        pool_format(p, "%s/libwarpup-sim.so", from_environment(p, s, "WARPUP_SIM_DIR", libraries));
    const char *link_flags = getenv("WARPUP_LDFLAGS");
    s->link_flags = pool_split(p, link_flags ? link_flags : "", " \t");

    const char *trouble = find_course(p, s);
    if (trouble)
        return trouble;
    find_workspace(p, s);
    trouble = find_toolkit(p, s);
    return trouble ? trouble : confirm_processor(p, s);
}

const char *setup_prepare(pool *p, setup *s)
{
    const char *trouble = limits_settle(p);
    // The simulator names sources by their real paths, and students' sources are copied here.
    if (folder_make(s->cache) && path_resolve(p, s->cache))
        s->cache = path_resolve(p, s->cache);
    return trouble;
}

const setup *setup_unconfined(pool *p, const setup *s)
{
    setup *trusting = pool_zeroed(p, 1, sizeof *trusting);
    *trusting = *s;
    trusting->confined = NULL;
    return trusting;
}

const char *setup_nearest_copy(pool *p, const setup *s, const char *relative)
{
    const char *own = pool_format(p, "%s/%s", s->workspace, relative);
    return file_exists(own) ? own : pool_format(p, "%s/%s", s->root, relative);
}

const char *setup_remedy(pool *p, const setup *s, const char *settings)
{
    if (s->is_installed)
        return pool_format(p, "Install Warpup again: run 'make install%s' in its source.",
                           settings);
    return *settings ? pool_format(p, "Run 'make%s' in %s.", settings, s->root)
                     : pool_format(p, "Run make in %s.", s->root);
}

const char *setup_scratch_folder(pool *p, const setup *s)
{
    return folder_make_unique(p, pool_format(p, "%s/scratch", s->cache));
}

const char *setup_cache_trouble(pool *p, const setup *s)
{
    return pool_format(p, "cannot write in %s: %s. Set WARPUP_CACHE to use another folder.",
                       s->cache, strerror(errno));
}
