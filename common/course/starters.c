#include "course/starters.h"

#include <errno.h>
#include <string.h>

#include "base/files.h"
#include "base/process.h"
#include "base/sha256.h"
#include "course/port.h"

#define LIST "lessons/%s/harness/starters.sha256"

enum { LIMIT_BYTES = 1 << 24 };

static const char *read_from_root(pool *p, const setup *s, const char *path)
{
    const char *contents = file_read(p, pool_format(p, "%s/%s", s->root, path), LIMIT_BYTES, NULL);
    return contents ? contents : "";
}

/* The line that `sha256sum` would write for the file as it is now. */
static const char *line_for(pool *p, const setup *s, const char *lesson_name, const char *file)
{
    const char *contents = read_from_root(p, s, pool_format(p, "lessons/%s/%s", lesson_name, file));
    return pool_format(p, "%s  %s\n", sha256_of(contents, strlen(contents)).hex, file);
}

static const char *kept_path(pool *p, const setup *s, const char *lesson_name, const char *file)
{
    return pool_format(p, "%s/.warpup/starters/%s/%s", s->root, lesson_name, file);
}

/* A lesson may bring its own copies. In an installation, which nobody edits, none are kept. */
const char *starter_path(pool *p, const setup *s, const char *lesson_name, const char *file)
{
    const char *brought =
        pool_format(p, "%s/lessons/%s/harness/starters/%s", s->root, lesson_name, file);
    if (file_exists(brought))
        return brought;
    const char *own = pool_format(p, "lessons/%s/%s", lesson_name, file);
    const char *list = read_from_root(p, s, pool_format(p, LIST, lesson_name));
    const char *kept = kept_path(p, s, lesson_name, file);
    bool is_edited = strstr(list, pool_format(p, "  %s\n", file)) &&
                     !strstr(list, line_for(p, s, lesson_name, file));
    return is_edited || file_exists(kept) ? kept : pool_format(p, "%s/%s", s->root, own);
}

static const char *renew_file(pool *p, const setup *s, const char *lesson_name, const char *file)
{
    const char *own = pool_format(p, "lessons/%s/%s", lesson_name, file);
    const char *list_path = pool_format(p, LIST, lesson_name);
    const char *list = read_from_root(p, s, list_path);
    const char *line = line_for(p, s, lesson_name, file);
    const char *name = strchr(line, ' '), *listed = strstr(list, name);
    const char *renewed = listed && listed - list >= name - line
                              ? pool_format(p, "%.*s%s%s", (int)(listed - list - (name - line)),
                                            list, line, listed + strlen(name))
                              : pool_format(p, "%s%s", list, line);

    const char *starter = read_from_root(p, s, own);
    const char *copy = starter_path(p, s, lesson_name, file);
    copy = strstr(copy, "/harness/starters/") ? copy : kept_path(p, s, lesson_name, file);
    bool is_written =
        file_replace(copy, starter, strlen(starter)) &&
        file_replace(pool_format(p, "%s/%s", s->root, list_path), renewed, strlen(renewed));
    return is_written ? NULL
                      : pool_format(p, "cannot keep the starter %s: %s", own, strerror(errno));
}

const char *starter_renew(pool *p, const setup *s, const exercise *e)
{
    const char *trouble = NULL;
    string_list names = project_names(p, pool_format(p, "%s/%s", e->parent->folder, e->file));
    for (size_t i = 0; i < names.count && !trouble; i++)
        trouble = renew_file(p, s, e->parent->name,
                             i ? project_path(p, e->file, names.items[i]) : e->file);
    return trouble;
}

const char *source_archive_write(pool *p, const setup *s, const char *path, bool with_solutions)
{
    process_request request = {0};
    LIST_ADD(p, &request.arguments, "bash", pool_format(p, "%s/setup/source.sh", s->common),
             with_solutions ? "--without-tests" : "--without-solutions", path);
    // Any fixed date would do that is not in the future: this is the first day of 2020.
    LIST_ADD(p, &request.environment, "SOURCE_DATE_EPOCH=1577836800",
             pool_format(p, "WARPUP_COURSE=%s", s->root),
             pool_format(p, "WARPUP_PROGRAM=%s", s->self));
    process_result ran = process_run(p, &request);
    if (ran.start_error)
        return pool_format(p, "cannot run bash: %s", strerror(ran.start_error));
    return ran.status ? pool_format(p, "cannot copy the course to %s\n%s", path, ran.output) : NULL;
}
