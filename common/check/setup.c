#include "check/setup.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/sha256.h"
#include "base/text.h"

enum { CONF_LIMIT_BYTES = 1 << 16 };

static const char *conf_value(pool *p, const char *conf, const char *key)
{
    string_list lines = pool_split(p, conf ? conf : "", "\n");
    const char *prefix = pool_format(p, "%s=", key);
    for (size_t i = 0; i < lines.count; i++)
        if (text_starts_with(lines.items[i], prefix))
            return lines.items[i] + strlen(prefix);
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
    const char *conf =
        file_read(p, pool_format(p, "%s/course.conf", s->build), CONF_LIMIT_BYTES, NULL);
    const char *from_build = conf_value(p, conf, "COURSE");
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

static const char *find_toolkit(pool *p, setup *s)
{
    const char *path = pool_format(p, "%s/toolkit.conf", s->build);
    const char *conf = file_read(p, path, CONF_LIMIT_BYTES, NULL);
    s->nvcc = conf_value(p, conf, "NVCC");
    s->nvcc_version = conf_value(p, conf, "NVCC_VERSION");
    s->cuda_include = conf_value(p, conf, "CUDA_INCLUDE");
    s->cuda_lib = conf_value(p, conf, "CUDA_LIB");
    if (!s->nvcc || !s->nvcc_version || !s->cuda_include || !s->cuda_lib)
        return pool_format(p, "%s is missing or incomplete. Run make in %s.", path, s->root);

    // nvcc takes more flags from the environment, and gcc more folders of headers.
    static const char *const variables[] = {
        "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS",  "NVCC_CCBIN", "CPATH",
        "C_INCLUDE_PATH",     "CPLUS_INCLUDE_PATH", NULL};
    string_list identity = {0};
    LIST_ADD(p, &identity, conf, file_stamp(p, s->nvcc));
    for (const char *const *name = variables; *name; name++) {
        const char *value = getenv(*name);
        LIST_ADD(p, &identity, value ? value : "");
    }
    s->toolkit_id = pool_format(p, "%s", sha256_of_strings(identity.items).hex);
    return NULL;
}

const char *setup_load(pool *p, setup *s)
{
    *s = (setup){.self = path_resolve(p, "/proc/self/exe"), .here = path_resolve(p, ".")};
    if (!s->self)
        return "/proc is not mounted, so Warpup cannot find its own files.";
    s->here = s->here ? s->here : "";
    s->build = path_folder(p, path_folder(p, s->self));
    s->cache = from_environment(p, s, "WARPUP_CACHE", pool_format(p, "%s/cache", s->build));
    // The simulator names sources by their real paths, and students' sources are copied here.
    if (folder_make(s->cache) && path_resolve(p, s->cache))
        s->cache = path_resolve(p, s->cache);
    const char *libraries = pool_format(p, "%s/lib", s->build);
    s->simulator =
        pool_format(p, "%s/libwarpup-sim.so", from_environment(p, s, "WARPUP_SIM_DIR", libraries));
    const char *link_flags = getenv("WARPUP_LDFLAGS");
    s->link_flags = pool_split(p, link_flags ? link_flags : "", " \t");

    const char *trouble = find_course(p, s);
    return trouble ? trouble : find_toolkit(p, s);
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
