#include "cli/variants.h"

#include <string.h>

#include "base/escape.h"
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

void cli_require_variants(cli *c, const exercise_list *chosen)
{
    const setup *s = &c->site;
    for (size_t i = 0; cli_assignment(c)->variants.is_on && i < chosen->count; i++)
        if (chosen->items[i]->choices.count && !chosen->items[i]->holder)
            cli_exit(STATUS_USAGE,
                     "each student has a variant of %s, and this workspace is nobody's yet.\nWith "
                     "the name that your teacher told you to use, run: %s init %s --student NAME",
                     chosen->items[i]->id, c->command,
                     strcmp(s->workspace, s->here) == 0
                         ? "."
                         : escaped(&c->memory, escape_shell, s->workspace));
}

void cli_warn_of_other_variant(cli *c, const verdict *v)
{
    pool *p = &c->memory;
    const exercise *x = v->subject;
    const char *path = v->file.path;
    cli_warn(x->id, variant_mismatch(p, x, path));
    // A port often begins with the original pasted over the starter.
    if (x->holder && c->site.assignment_file && strcmp(path, cli_own_path(c, x)) == 0 &&
        file_exists(path) && !variant_label_of(p, path).name)
        cli_warn(
            x->id,
            pool_format(p, "%s has lost the line that says whose it is. Put it back:\n%s", x->file,
                        variant_label_line(p, x, (variant_label){x->holder, x->variant_code})));
}
