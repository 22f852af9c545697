/* Decides which versions of a benchmark will run, and from which sources. */
#include "bench/plan.h"

#include <string.h>

#include "base/files.h"
#include "compile/cache.h"
#include "course/variant.h"
#include "judge/check.h"

typedef struct {
    pool *memory;
    const setup *site;
    check_options how;
    exercise_list exercises; // All that some student's row needs checked.
} planner;

static bool has_student_row(const planner *e, const version_spec *v)
{
    return e->how.from.kind != ORIGIN_SOLUTIONS && v->has_student_row && v->uses.count > 0;
}

/* Every starter fails its check, so one that is untouched need not be built to find that out. */
static const exercise *first_not_begun(const planner *e, const version_spec *v)
{
    pool *p = e->memory;
    for (size_t i = 0; i < v->uses.count; i++) {
        const exercise *x = v->uses.items[i];
        const char *starter = answer_path(p, e->site, FROM_STARTERS, x);
        const char *file = answer_path(p, e->site, &e->how.from, x);
        if (!file_exists(file) || strcmp(answer_hash(p, file), answer_hash(p, starter)) == 0)
            return x;
    }
    return NULL;
}

static void check_one(void *shared, size_t index)
{
    const planner *e = shared;
    check_exercise(e->memory, e->site, e->exercises.items[index], &e->how);
}

static void add_links(const planner *e, const string_list *links, string_list *sources)
{
    for (size_t i = 0; i < links->count; i++)
        list_add_once(e->memory, sources, lesson_link(e->memory, e->site, links->items[i]));
}

/* Returns NULL, with the very files that were checked added to sources; or why they may not run. */
static const char *add_answers(const planner *e, const version_spec *v, string_list *sources)
{
    pool *p = e->memory;
    const exercise *not_begun = first_not_begun(e, v);
    if (not_begun)
        return pool_format(p, "%s is not begun", not_begun->name);
    for (size_t i = 0; i < v->uses.count; i++) {
        const exercise *x = v->uses.items[i];
        if (x->choices.count && variant_label_of(p, answer_path(p, e->site, &e->how.from, x)).name)
            return pool_format(p, "%s is a variant, and only the public one is timed", x->name);
        verdict judged = check_exercise(p, e->site, x, &e->how);
        if (judged.status == VERDICT_FAILED)
            return pool_format(p, "%s fails its check (%s)", x->name,
                               kinds[judged.found.items[0].kind].name);
        if (judged.status != VERDICT_PASSED)
            return pool_format(p, "%s could not be checked: see warpup check %s", x->name, x->id);
        LIST_ADD(p, sources, judged.file.copy);
    }
    return NULL;
}

/* A teacher may hand out the course without its solutions, and add some to a workspace later. */
static const char *solution_path(const planner *e, const exercise *x)
{
    pool *p = e->memory;
    const char *path = answer_path(p, e->site, FROM_SOLUTIONS, x);
    return file_exists(path) ? path
                             : setup_nearest_copy(p, e->site, path_from(path, e->site->root));
}

/* In a whole course a missing source is a mistake, which the compiler will report. */
static bool is_withheld(const planner *e, const string_list *sources)
{
    if (folder_exists(pool_format(e->memory, "%s/solutions", e->site->root)))
        return false;
    for (size_t i = 0; i < sources->count; i++)
        if (!file_exists(sources->items[i]))
            return true;
    return false;
}

/* Why this version cannot run on this machine, whoever wrote it; or NULL. */
static const char *obstacle(const planner *e, const backend *target, const version_spec *v)
{
    pool *p = e->memory;
    if (!target->is_gpu && v->needs_gpu)
        return "the simulator cannot run it";
    if (!target->is_gpu && v->library)
        return "the simulator does not count a library's work";
    if (v->library && !file_exists(pool_format(p, "%s/lib%s.so", e->site->cuda_lib, v->library)))
        return pool_format(p, "this CUDA toolkit has no lib%s.so", v->library);
    return NULL;
}

static planned_row plan_row(const planner *e, const version_spec *v, bool is_students,
                            const char *reason)
{
    pool *p = e->memory;
    planned_row c = {v, .result = {v->name, v->title, v->role, .on_host = v->on_host}};
    if (is_students) {
        c.result.name = pool_format(p, "your-%s", v->name);
        c.result.title = pool_format(p, "Yours: %s", v->title);
        c.result.role = ROLE_STUDENT;
        reason = reason ? reason : add_answers(e, v, &c.sources);
    }
    for (size_t i = 0; i < v->uses.count; i++) {
        const exercise *x = v->uses.items[i];
        if (!is_students)
            LIST_ADD(p, &c.sources, solution_path(e, x));
        add_links(e, &x->links, &c.sources);
    }
    add_links(e, &v->links, &c.sources);
    if (!reason && is_withheld(e, &c.sources))
        reason = "this copy of the course has no solutions";
    version_clear(&c.result, OUTCOME_SKIPPED, reason);
    return c;
}

bench_plan *bench_plan_all(pool *p, const setup *s, const backend *target, const origin *from,
                           const bench_list *chosen)
{
    planner e = {p, s, .how = {.from = *from, .seed = 1, .may_remember = true}};
    e.how.limits = CHECK_LIMITS;
    string_list ids = {0};
    for (size_t i = 0; i < chosen->count; i++) {
        const bench_spec *b = &chosen->items[i];
        for (const version_spec *v = b->versions; v < b->versions + b->version_count; v++)
            if (has_student_row(&e, v) && !first_not_begun(&e, v))
                for (const exercise **x = v->uses.items; *x; x++)
                    if (list_add_once(p, &ids, (*x)->id) == e.exercises.count)
                        *POOL_PUSH(p, e.exercises.items, e.exercises.count) = *x;
    }
    cache_warm("Checking your files", e.exercises.count, check_one, &e);

    bench_plan *plans = pool_zeroed(p, chosen->count, sizeof *plans);
    for (size_t i = 0; i < chosen->count; i++) {
        bench_plan *l = &plans[i];
        const bench_spec *b = l->spec = &chosen->items[i];
        for (const version_spec *v = b->versions; v < b->versions + b->version_count; v++) {
            const char *reason = obstacle(&e, target, v);
            *POOL_PUSH(p, l->rows, l->row_count) = plan_row(&e, v, false, reason);
            if (has_student_row(&e, v))
                *POOL_PUSH(p, l->rows, l->row_count) = plan_row(&e, v, true, reason);
        }
    }
    return plans;
}
