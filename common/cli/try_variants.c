/* The part of `warpup try` that tests an exercise's variants. Choices are independent, so it tries
 * each alternative alone and a few of them together, and not every variant. */
#include <string.h>
#include <sys/param.h>

#include "cli/variants.h"

/* The public variant has met every seed, and the others differ from it by a few lines. */
enum { SEED_COUNT = 2 };

static const exercise *make(cli *c, const exercise *x, size_t variant)
{
    lesson *made = pool_zeroed(&c->memory, 1, sizeof *made);
    cli_give_up(variant_make(&c->memory, &c->site, x, variant, made));
    return lesson_exercise(made, x->name);
}

static const char *root_of(cli *c, const exercise *x)
{
    return variant_site(&c->memory, &c->site, x->parent)->root;
}

static exit_status try_one(cli *c, const exercise *x, size_t variant, unsigned long long seed_count)
{
    const exercise *made = make(c, x, variant);
    exit_status status = try_file(c, made, *FROM_SOLUTIONS, seed_count);
    status = status == STATUS_OK ? try_file(c, made, *FROM_STARTERS, seed_count) : status;
    if (status != STATUS_OK)
        terminal_print(stdout, STYLE_PLAIN, "That is in the variant %s\nIts files are in %s\n",
                       choices_describe(&c->memory, &x->choices, variant), root_of(c, made));
    return status;
}

/* Whether a student could tell them apart by what a workspace holds. */
static bool look_different(cli *c, const exercise *a, const exercise *b)
{
    pool *p = &c->memory;
    string_list paths = {0};
    list_add_all(p, &paths, a->parent->rewritten.items);
    list_add_all(p, &paths, b->parent->rewritten.items);
    for (const char **path = paths.items; path && *path; path++)
        if (text_starts_with(*path, "lessons/") && !strstr(*path, "/harness/") &&
            !text_ends_with(*path, "/lesson.ini") &&
            strcmp(answer_hash(p, pool_format(p, "%s/%s", root_of(c, a), *path)),
                   answer_hash(p, pool_format(p, "%s/%s", root_of(c, b), *path))) != 0)
            return true;
    return false;
}

static exit_status try_pair(cli *c, const exercise *x, size_t index, size_t first, size_t second,
                            unsigned long long seed_count)
{
    const choice *which = &x->choices.items[index];
    size_t step = choices_step(&x->choices, index);
    const exercise *giver = make(c, x, first * step), *taker = make(c, x, second * step);
    const char *own = which->alternatives.items[first], *other = which->alternatives.items[second];
    if (!look_different(c, giver, taker)) {
        printf("%s: no file that a student gets tells %s=%s from %s=%s.\n", x->id, which->name, own,
               which->name, other);
        return STATUS_FOUND;
    }
    check_options how = {
        .from = {ORIGIN_FOLDER, pool_format(&c->memory, "%s/solutions", root_of(c, giver))},
        .limits = CHECK_LIMITS};
    for (how.seed = 1; how.seed <= seed_count; how.seed++) {
        verdict v = check_exercise(&c->memory, &c->site, taker, &how);
        if (v.status == VERDICT_FAILED)
            continue;
        report_text_verdict(&c->report, stdout, &how, &v);
        printf("%s: the solution for %s=%s should fail where %s=%s, but does not at seed %llu. "
               "Make the two differ in their results, and add a case that shows it.\n",
               x->id, which->name, own, which->name, other, how.seed);
        return v.status == VERDICT_ERROR ? STATUS_BROKEN : STATUS_FOUND;
    }
    return STATUS_OK;
}

static exit_status try_choice(cli *c, const exercise *x, size_t index,
                              unsigned long long seed_count)
{
    exit_status status = STATUS_OK;
    for (size_t k = 1; k < x->choices.items[index].alternatives.count && !status; k++) {
        status = try_one(c, x, k * choices_step(&x->choices, index), seed_count);
        for (size_t earlier = 0; earlier < k && !status; earlier++)
            status = try_pair(c, x, index, earlier, k, seed_count);
    }
    return status;
}

/* Every choice takes its second alternative, then its third, and so on as far as it has them. */
static exit_status try_together(cli *c, const exercise *x, unsigned long long seed_count)
{
    exit_status status = STATUS_OK;
    for (size_t k = 1, last = 0; !status; k++) {
        size_t variant = 0;
        for (size_t i = 0; i < x->choices.count; i++)
            variant +=
                MIN(k, x->choices.items[i].alternatives.count - 1) * choices_step(&x->choices, i);
        if (variant == last)
            break;
        status = try_one(c, x, last = variant, seed_count);
    }
    return status;
}

static exit_status try_named(cli *c, const exercise *x, const char *named,
                             unsigned long long seed_count)
{
    size_t variant = 0;
    if (!x->choices.count)
        cli_exit(STATUS_USAGE, "%s has no choices, so leave out --variant", x->id);
    cli_refuse(choices_read(&c->memory, &x->choices, named, &variant));
    exit_status status = try_one(c, x, variant, seed_count);
    if (status == STATUS_OK)
        terminal_print(stdout, STYLE_PLAIN,
                       "%s: with %s, the solution passes and the starter fails as %s.\nIts files "
                       "are in %s\n",
                       x->id, choices_describe(&c->memory, &x->choices, variant), x->starter_fails,
                       root_of(c, make(c, x, variant)));
    return status;
}

exit_status try_variants(cli *c, const exercise *x, const char *named,
                         unsigned long long seed_count)
{
    if (named)
        return try_named(c, x, named, seed_count);
    if (!x->choices.count)
        return STATUS_OK;
    seed_count = MIN(seed_count, SEED_COUNT);
    exit_status status = STATUS_OK;
    for (size_t i = 0; i < x->choices.count && !status; i++)
        status = try_choice(c, x, i, seed_count);
    status = status ? status : try_together(c, x, seed_count);
    if (status != STATUS_OK)
        return status;
    size_t count = choices_variant_count(&x->choices);
    if (count < VARIANTS_NEEDED) {
        printf("%s: its choices work, but make only %zu variants, so too many students would share "
               "one. It needs %d: four choices of three alternatives make 81.\n",
               x->id, count, VARIANTS_NEEDED);
        return STATUS_FOUND;
    }
    printf("%s: %zu variants. Each alternative's solution passes, and fails for another.\n", x->id,
           count);
    return STATUS_OK;
}
