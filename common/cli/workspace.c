#include "cli/workspace.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/files.h"

const assignment *workspace_assignment(cli *c)
{
    // It outlives the pool of the caller, which `watch` empties after each round.
    static pool memory;
    static assignment rules;
    static bool is_loaded;
    if (!is_loaded) {
        cli_require_setup(c);
        const char *mistake =
            assignment_load(&memory, &c->lessons, c->site.assignment_file, &rules);
        if (mistake)
            cli_exit(STATUS_USAGE, "%s", mistake);
        is_loaded = true;
    }
    return &rules;
}

static const char *lesson_in(pool *p, const char *folder, const exercise *x)
{
    return pool_format(p, "%s/lessons/%s", folder, x->parent->name);
}

exercise_list workspace_exercises_in(pool *p, const assignment *a, const char *folder)
{
    exercise_list held = {0};
    for (size_t i = 0; i < a->exercises.count && !a->lessons.count; i++)
        if (folder_exists(lesson_in(p, folder, a->exercises.items[i])))
            *POOL_PUSH(p, held.items, held.count) = a->exercises.items[i];
    return held.count ? held : a->exercises;
}

exercise_list workspace_exercises(cli *c)
{
    const assignment *rules = workspace_assignment(c);
    return workspace_exercises_in(&c->memory, rules, c->site.workspace);
}

static bool is_set(const exercise_list *set, const exercise *x)
{
    for (size_t i = 0; i < set->count; i++)
        if (set->items[i] == x)
            return true;
    return false;
}

void workspace_require(cli *c, const exercise_list *chosen)
{
    pool *p = &c->memory;
    const setup *s = &c->site;
    cli_require_setup(c);
    if (s->is_installed && !s->assignment_file)
        cli_exit(STATUS_USAGE,
                 "your files belong in a workspace, and there is no " ASSIGNMENT_FILE
                 " here or above.\nGo to yours, or make one with: warpup init FOLDER");
    exercise_list set = workspace_exercises(c);
    for (size_t i = 0; chosen && i < chosen->count; i++) {
        const exercise *x = chosen->items[i];
        if (is_set(&set, x) || folder_exists(lesson_in(p, s->workspace, x)))
            continue;
        text folder = {0};
        escape_shell(&folder, strcmp(s->workspace, s->here) == 0 ? "." : s->workspace);
        cli_exit(STATUS_USAGE,
                 "lesson %s is not in this workspace. To add it: warpup init %s --lessons %s",
                 x->parent->name, (char *)pool_keep(p, text_take(&folder)), x->parent->number);
    }
}

const exercise *workspace_select_one(cli *c, const char *command, const string_list *ids)
{
    const exercise *x = cli_select_one(c, command, ids);
    workspace_require(c, &(exercise_list){&x, 1});
    return x;
}

const char *workspace_id_of_path(cli *c, const char *id)
{
    pool *p = &c->memory;
    const char *path = path_resolve(p, id);
    for (size_t i = 0; path && i < c->lessons.exercises.count; i++) {
        const exercise *x = c->lessons.exercises.items[i];
        const char *folder = lesson_in(p, c->site.workspace, x);
        if (strcmp(path, folder) == 0)
            return x->parent->name;
        if (strcmp(path, pool_format(p, "%s/%s", folder, x->file)) == 0)
            return x->id;
    }
    return id;
}

const char *workspace_solution(cli *c, const exercise *x)
{
    const char *path = setup_nearest_copy(
        &c->memory, &c->site, pool_format(&c->memory, "solutions/%s/%s", x->parent->name, x->file));
    return file_exists(path) ? path : NULL;
}

const char *workspace_keep_copy(cli *c, const char *folder, const char *name, const char *bytes,
                                size_t size_bytes)
{
    const char *extension = strchrnul(path_name(name), '.'), *copy;
    int number = 1;
    do
        copy = pool_format(&c->memory, "%s/.warpup/saved/%.*s.%d%s", folder,
                           (int)(extension - name), name, number++, extension);
    while (access(copy, F_OK) == 0);
    if (!file_replace(copy, bytes, size_bytes))
        cli_exit(STATUS_BROKEN, "cannot keep a copy in %s: %s. Your file is unchanged.", copy,
                 strerror(errno));
    return copy;
}
