#include "cli/variants.h"

#include <string.h>

#include "course/student_name.h"

enum { NAME_LIMIT_BYTES = 200 };

void cli_take_workspace_variants(cli *c, const char *command)
{
    pool *p = &c->memory;
    // A benchmark's peers solve only the public problem, and the rest are a teacher's commands.
    string_list stay_public = pool_split(p, "bench new try init export grade", " ");
    assignment rules;
    // A mistake in the file is for the commands that use it to report.
    if (c->trouble || !c->site.assignment_file || list_find(&stay_public, command) >= 0 ||
        assignment_load(p, &c->lessons, c->site.assignment_file, &rules) || !rules.variants.student)
        return;
    exercise_list held = workspace_exercises(p, &rules, c->site.workspace), wanted = {0};
    for (size_t i = 0; i < c->lessons.exercises.count; i++) {
        const exercise *x = c->lessons.exercises.items[i];
        bool is_held =
            folder_exists(pool_format(p, "%s/lessons/%s", c->site.workspace, x->parent->name));
        for (size_t k = 0; k < held.count; k++)
            is_held |= held.items[k] == x;
        if (is_held)
            *POOL_PUSH(p, wanted.items, wanted.count) = x;
    }
    variant_holder holder;
    variant_holder_named(p, &rules.variants, rules.variants.student, &holder);
    c->trouble = variants_give(p, &c->site, &c->lessons, &wanted, &holder);
}

variant_holder cli_variant_holder(cli *c, const assignment *rules, const char *name)
{
    size_t length = strlen(student_name_plain(&c->memory, name));
    if (length == 0 || length > NAME_LIMIT_BYTES)
        cli_exit(STATUS_USAGE, "--student takes a name with letters or digits, of up to %d bytes",
                 NAME_LIMIT_BYTES);
    variant_holder holder;
    cli_refuse(variant_holder_named(&c->memory, rules ? &rules->variants : &(variant_rules){0},
                                    name, &holder));
    return holder;
}

void cli_take_variants(cli *c, const assignment *rules, const char *name,
                       const exercise_list *chosen)
{
    name = name || !rules ? name : rules->variants.student;
    if (!name)
        return;
    variant_holder holder = cli_variant_holder(c, rules, name);
    cli_give_up(variants_give(&c->memory, &c->site, &c->lessons, chosen, &holder));
}
