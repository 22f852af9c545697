#include "sim/source/place.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "sim/report/settings.h"

/* The Makefile names the headers that the simulator was built against. */
#ifndef TOOLKIT_INCLUDE
#define TOOLKIT_INCLUDE "/usr/local/cuda/include"
#endif

static source_file **files;
static size_t files_known;
static site **sites;
static size_t sites_known;

static const char *resolved(const char *path, char buffer[PATH_MAX])
{
    return realpath(path, buffer) ? buffer : path;
}

static bool is_foreign(const char *path, const char *real_path)
{
    const char *list = getenv(SIM_ENV_FOREIGN_PATHS);
    while (list && *list) {
        size_t length = strcspn(list, ":");
        if (length && (!strncmp(path, list, length) || !strncmp(real_path, list, length)))
            return true;
        list += length + (list[length] == ':');
    }
    return false;
}

static source_owner owner_of(const char *path)
{
    char path_buffer[PATH_MAX], toolkit_buffer[PATH_MAX];
    const char *real_path = resolved(path, path_buffer);
    const char *moved = getenv(SIM_ENV_TOOLKIT);
    const char *toolkit = resolved(moved ? moved : TOOLKIT_INCLUDE, toolkit_buffer);
    if (text_starts_with(real_path, toolkit)) {
        const char *within = real_path + strlen(toolkit);
        bool is_library = strstr(within, "/thrust/") || strstr(within, "/cub/");
        return is_library ? OWNER_LIBRARY : OWNER_SYSTEM;
    }
    static const char *const system_parts[] = {"/usr/include/", "/include/c++/", "/lib/gcc/",
                                               "tmpxft_", ".cudafe1."};
    for (size_t i = 0; i < COUNT_OF(system_parts); i++)
        if (strstr(real_path, system_parts[i]))
            return OWNER_SYSTEM;
    return is_foreign(path, real_path) ? OWNER_FOREIGN : OWNER_USER;
}

const source_file *source_file_named(const char *path)
{
    for (size_t i = 0; i < files_known; i++)
        if (strcmp(files[i]->path, path) == 0)
            return files[i];
    source_file *file = alloc_zeroed(1, sizeof *file);
    file->path = alloc_string(path);
    const char *slash = strrchr(file->path, '/');
    file->name = slash ? slash + 1 : file->path;
    file->owner = owner_of(path);
    return *ARRAY_PUSH(files, files_known) = file;
}

bool place_equal(place a, place b)
{
    return a.file == b.file && a.line == b.line;
}

bool place_is_users(place at)
{
    return at.file && at.file->owner == OWNER_USER;
}

const char *place_name(place at)
{
    static char names[4][NAME_MAX + 16];
    static size_t turn;
    if (!at.file)
        return "an unknown line";
    char *name = names[turn++ % COUNT_OF(names)];
    snprintf(name, sizeof names[0], "%s:%d", at.file->name, at.line);
    return name;
}

site *site_for(place at, bool is_library)
{
    for (size_t i = sites_known; i-- > 0;)
        if (place_equal(sites[i]->at, at) && sites[i]->is_library == is_library)
            return sites[i];
    site *added = alloc_zeroed(1, sizeof *added);
    *added = (site){.at = at, .is_library = is_library, .number = (unsigned)sites_known};
    return *ARRAY_PUSH(sites, sites_known) = added;
}

unsigned site_count(void)
{
    return (unsigned)sites_known;
}

site *site_numbered(unsigned number)
{
    return sites[number];
}
