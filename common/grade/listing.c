#include "grade/listing.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"

enum { DEPTH_LIMIT = 12 };

typedef struct {
    pool *memory;
    listing found;
    size_t seen_count;
} walk;

/* A student may call an enclosing folder "solutions", but not one that stands beside lessons/. */
static bool is_not_students(const char *name, const string_list *siblings)
{
    bool is_in_clone = list_find(siblings, "lessons") >= 0;
    bool is_of_course = strcmp(name, "solutions") == 0 || strcmp(name, "tests") == 0 ||
                        strcmp(name, "build") == 0 || strcmp(name, "common") == 0;
    return strcmp(name, "harness") == 0 || strcmp(name, "__MACOSX") == 0 ||
           (is_in_clone && is_of_course);
}

static void add_link(walk *w, const char *path)
{
    const char *target = path_resolve(w->memory, path), *name = path_from(path, w->found.top);
    if (!target || (!path_is_inside(target, w->found.top) && strcmp(target, w->found.top) != 0))
        LIST_ADD(w->memory, &w->found.outbound, name);
    else if (file_exists(target))
        LIST_ADD(w->memory, &w->found.files, name);
}

static void visit(walk *w, const char *folder, int depth)
{
    pool *p = w->memory;
    if (access(folder, R_OK | X_OK) != 0) {
        w->found.trouble = pool_format(p, "cannot read %s: %s", folder, strerror(errno));
        return;
    }
    string_list names = folder_list(p, folder);
    w->seen_count += names.count;
    for (size_t i = 0; i < names.count && w->seen_count <= LISTING_LIMIT; i++) {
        const char *path = pool_format(p, "%s/%s", folder, names.items[i]);
        struct stat status;
        if (lstat(path, &status) != 0)
            w->found.trouble = pool_format(p, "cannot read %s: %s", path, strerror(errno));
        else if (S_ISLNK(status.st_mode))
            add_link(w, path);
        else if (S_ISREG(status.st_mode))
            LIST_ADD(p, &w->found.files, path_from(path, w->found.top));
        else if (S_ISDIR(status.st_mode) && depth < DEPTH_LIMIT &&
                 !is_not_students(names.items[i], &names))
            visit(w, path, depth + 1);
    }
}

listing listing_of(pool *p, const char *folder)
{
    const char *real = path_resolve(p, folder);
    walk w = {p, {.top = real ? real : folder}, 0};
    visit(&w, w.found.top, 0);
    w.found.is_too_large = w.seen_count > LISTING_LIMIT;
    return w.found;
}
