#include "workspace/personal.h"

#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "course/starters.h"
#include "course/variant.h"
#include "judge/answer.h"
#include "workspace/workspace.h"

static const char *give(pool *p, const setup *s, course *c, const init_plan *plan,
                        const variant_rules *rules)
{
    variant_holder holder;
    if (rules->student)
        variant_holder_named(p, rules, rules->student, &holder);
    return variants_give(p, s, c, &plan->after, rules->student ? &holder : NULL);
}

static const char *pristine_path(pool *p, const setup *s, const lesson *l, const char *path)
{
    const char *own = pool_format(p, "lessons/%s", l->name);
    s = variant_site(p, s, l);
    return path_is_inside(path, own) ? starter_path(p, s, l->name, path_from(path, own))
                                     : pool_format(p, "%s/%s", s->root, path);
}

/* A page loses links when it is handed out, so nobody can tell whether it was edited. */
static void note_outdated(pool *p, const setup *s, const char *folder, const lesson *former,
                          const lesson *l, init_plan *plan)
{
    string_list paths = {0};
    list_add_all(p, &paths, former->rewritten.items);
    list_add_all(p, &paths, l->rewritten.items);
    for (const char **path = paths.items; path && *path; path++) {
        const char *own = answer_hash(p, pool_format(p, "%s/%s", folder, *path));
        const char *was = answer_hash(p, pristine_path(p, s, former, *path));
        if (*own && strcmp(was, answer_hash(p, pristine_path(p, s, l, *path))) != 0 &&
            (text_ends_with(*path, ".md") || strcmp(own, was) == 0))
            list_add_once(p, &plan->outdated, *path);
    }
}

const char *personal_plan(pool *p, const setup *s, course *c, const char *folder,
                          const variant_rules *rules, init_plan *plan)
{
    const char *trouble = give(p, s, c, plan, &plan->rules.variants);
    lesson *former = pool_zeroed(p, c->lesson_count, sizeof *former);
    memcpy(former, c->lessons, c->lesson_count * sizeof *former);
    plan->rules.variants = *rules;
    trouble = trouble ? trouble : give(p, s, c, plan, rules);
    for (size_t i = 0; i < c->lesson_count && !trouble; i++)
        note_outdated(p, s, folder, &former[i], &c->lessons[i], plan);
    return trouble;
}

static void remove_outdated(writer *out, const char *path)
{
    size_t size_bytes = 0;
    const char *own = writer_read(out, path, &size_bytes), *copy = NULL;
    if (own && text_ends_with(path, ".md"))
        writer_fail(out,
                    workspace_keep_copy(out->memory, out->folder, path, own, size_bytes, &copy));
    if (!out->trouble)
        unlink(pool_format(out->memory, "%s/%s", out->folder, path));
}

void personal_prepare(writer *out, const setup *s, const init_plan *plan, const char *source)
{
    pool *p = out->memory;
    for (size_t i = 0; i < plan->after.count; i++) {
        const lesson *l = plan->after.items[i]->parent;
        if (i > 0 && plan->after.items[i - 1]->parent == l)
            continue;
        for (const char **path = l->rewritten.items; path && *path; path++) {
            const char *copy = pool_format(p, "%s/%s", source, *path);
            const char *contents = writer_read_source(out, pristine_path(p, s, l, *path), NULL);
            if (file_exists(copy))
                writer_fail(out, file_write(p, copy, contents));
        }
    }
    for (size_t i = 0; i < plan->outdated.count; i++)
        if (file_exists(pool_format(p, "%s/%s", source, plan->outdated.items[i])))
            remove_outdated(out, plan->outdated.items[i]);
}

const char *personal_assignment(pool *p, const init_plan *plan, const char *contents)
{
    const char *settings = variant_rules_top(p, &plan->rules.variants);
    const char *found = strstr(pool_replace(p, contents, "\r", ""), settings);
    if (!plan->rules.variants.student ||
        (found && !strstr(found + strlen(settings), "student-key")))
        return contents;
    string_list lines = pool_lines(p, contents);
    const char *made = "";
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        bool is_replaced =
            variant_rules_has_key(pool_format(p, "%.*s", (int)strcspn(line, " \t="), line));
        // They belong above the first section, and read best below the version.
        if (*line && !strchr("# \t", *line) && !text_starts_with(line, "version")) {
            made = pool_format(p, "%s%s", made, settings);
            settings = "";
        }
        made = is_replaced ? made : pool_format(p, "%s%s\n", made, line);
    }
    return pool_format(p, "%s%s", made, settings);
}
