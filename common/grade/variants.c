#include "grade/variants.h"

#include <string.h>

#include "course/student_name.h"
#include "course/variant.h"

static const char *path_in(const grading *g, const exercise *x, const char *folder)
{
    return answer_path(g->memory, &g->site, &(origin){ORIGIN_FOLDER, folder}, x);
}

/* A label only chooses among the student's own names, so copying a classmate's gains nothing. */
static const char *name_in_use(const grading *g, const string_list *names, const char *folder)
{
    pool *p = g->memory;
    for (size_t i = 0; i < names->count; i++) // What the teacher has said comes first.
        if (variant_rules_listed(p, &g->rules.variants, names->items[i]))
            return names->items[i];
    for (size_t i = 0; i < g->rules.exercises.count; i++) {
        const exercise *x = g->rules.exercises.items[i];
        const char *used =
            x->choices.count ? variant_label_of(p, path_in(g, x, folder)).name : NULL;
        for (size_t k = 0; used && k < names->count; k++)
            if (student_name_resembles(p, used, names->items[k]))
                return used;
    }
    return names->items[0];
}

const char *grading_take_variants(const grading *g, const char *name)
{
    pool *p = g->memory;
    if (!name)
        return NULL;
    variant_holder holder;
    const char *trouble = variant_holder_named(p, &g->rules.variants, name, &holder);
    return trouble ? trouble : variants_give(p, &g->site, g->lessons, &g->rules.exercises, &holder);
}

intake grading_take_in(const grading *g, const string_list *names, const handed_files *parts,
                       const char *folder)
{
    intake taken = intake_take(g, parts, folder);
    if (taken.trouble || !g->rules.variants.is_on)
        return taken;
    const char *name = name_in_use(g, names, folder);
    taken.trouble = grading_take_variants(g, name);
    if (!taken.trouble) // Again, now that it is known which files are untouched starters.
        taken = intake_take(g, parts, folder);
    taken.variant_name = name;
    return taken;
}

string_list grading_names_of(const grading *g, const student *who)
{
    string_list names = {0};
    LIST_ADD(g->memory, &names, who->name);
    if (who->download.kind)
        LIST_ADD(g->memory, &names, who->download.person, who->download.id);
    return names;
}

void grading_freshen_seed(const grading *g, const exercise_list *set, check_options *how)
{
    pool *p = g->memory;
    for (size_t i = 0; g->rules.variants.is_on && i < set->count; i++)
        how->seed = student_seed(pool_format(p, "%llu", how->seed),
                                 answer_hash(p, path_in(g, set->items[i], how->from.folder)));
}

const char *grading_variant_remark(const grading *g, const exercise *x, const char *folder,
                                   verdict_status status)
{
    pool *p = g->memory;
    const char *path = path_in(g, x, folder), *words = variant_mismatch(p, x, path);
    if (!words && x->holder && status == VERDICT_FAILED && *answer_hash(p, path) &&
        !variant_label_of(p, path).name)
        words = pool_format(p,
                            "%s does not say for whose variant it was begun, and is judged by that "
                            "of '%s'.",
                            x->file, x->holder);
    return words ? pool_format(p, "%s: %s", x->id, words) : NULL;
}

const char *grading_add_line(pool *p, const char *lines, const char *line)
{
    if (!line || !lines)
        return line ? line : lines;
    return pool_format(p, "%s%s%s", lines, text_ends_with(lines, "\n") ? "" : "\n", line);
}
