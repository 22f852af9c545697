#include "workspace/workspace.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/files.h"
#include "course/variant.h"

static const char *lesson_in(pool *p, const char *folder, const exercise *x)
{
    return pool_format(p, "%s/lessons/%s", folder, x->parent->name);
}

exercise_list workspace_exercises(pool *p, const assignment *a, const char *folder)
{
    exercise_list held = {0};
    for (size_t i = 0; i < a->exercises.count && !a->lessons.count; i++)
        if (folder_exists(lesson_in(p, folder, a->exercises.items[i])))
            *POOL_PUSH(p, held.items, held.count) = a->exercises.items[i];
    return held.count ? held : a->exercises;
}

const char *workspace_confirm(pool *p, const setup *s, const assignment *a,
                              const exercise_list *chosen)
{
    if (s->is_installed && !s->assignment_file)
        return "your files belong in a workspace, and there is no " ASSIGNMENT_FILE
               " here or above.\nGo to yours, or make one with: warpup init FOLDER";
    exercise_list set = workspace_exercises(p, a, s->workspace);
    for (size_t i = 0; chosen && i < chosen->count; i++) {
        const exercise *x = chosen->items[i];
        bool is_set = false;
        for (size_t k = 0; k < set.count; k++)
            is_set |= set.items[k] == x;
        if (is_set || folder_exists(lesson_in(p, s->workspace, x)))
            continue;
        const char *folder = strcmp(s->workspace, s->here) == 0 ? "." : s->workspace;
        return pool_format(
            p, "lesson %s is not in this workspace. To add it: warpup init %s --lessons %s",
            x->parent->name, escaped(p, escape_shell, folder), x->parent->number);
    }
    return NULL;
}

const char *workspace_id_of_path(pool *p, const setup *s, const course *c, const char *id)
{
    const char *path = path_resolve(p, id);
    for (size_t i = 0; path && i < c->exercises.count; i++) {
        const exercise *x = c->exercises.items[i];
        const char *folder = lesson_in(p, s->workspace, x);
        if (strcmp(path, folder) == 0)
            return x->parent->name;
        if (strcmp(path, pool_format(p, "%s/%s", folder, x->file)) == 0)
            return x->id;
    }
    return id;
}

static const char *copy_if_any(pool *p, const setup *s, const exercise *x, const char *relative)
{
    const char *path = variant_nearest_copy(p, s, x->parent, relative);
    return file_exists(path) ? path : NULL;
}

const char *workspace_solution(pool *p, const setup *s, const exercise *x)
{
    return copy_if_any(p, s, x, pool_format(p, "solutions/%s/%s", x->parent->name, x->file));
}

const char *workspace_debrief(pool *p, const setup *s, const exercise *x)
{
    return copy_if_any(p, s, x, pool_format(p, "solutions/%s.md", x->id));
}

const char *workspace_keep_copy(pool *p, const char *folder, const char *name, const char *bytes,
                                size_t size_bytes, const char **copy)
{
    const char *extension = strchrnul(path_name(name), '.');
    int number = 1;
    do
        *copy = pool_format(p, "%s/.warpup/saved/%.*s.%d%s", folder, (int)(extension - name), name,
                            number++, extension);
    while (access(*copy, F_OK) == 0);
    if (file_replace(*copy, bytes, size_bytes))
        return NULL;
    return pool_format(p, "cannot keep a copy in %s: %s. Your file is unchanged.", *copy,
                       strerror(errno));
}
