#include "grade/sheet.h"

#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/sha256.h"
#include "grade/state.h"

static const char *mark_path(const grading *g, const student *who, const exercise *x)
{
    return state_student_path(g, who, pool_format(g->memory, "marks/%s", x->id));
}

bool mark_save(const grading *g, const student *who, const exercise *x, const mark *m)
{
    const field fields[] = {{"fingerprint", m->fingerprint},
                            {"status", verdict_name(m->status)},
                            {"score", pool_format(g->memory, "%d", m->score)},
                            {"missing", m->is_missing ? "1" : "0"},
                            {"kind", m->kind},
                            {"message", m->message},
                            {"feedback", m->feedback},
                            {0}};
    return !fields_save(g->memory, mark_path(g, who, x), fields);
}

bool mark_load(const grading *g, const student *who, const exercise *x, mark *m)
{
    const field *f = fields_load(g->memory, mark_path(g, who, x));
    const char *status = fields_get(f, "status", "");
    *m = (mark){fields_get(f, "fingerprint", ""),
                strcmp(status, verdict_name(VERDICT_PASSED)) == 0   ? VERDICT_PASSED
                : strcmp(status, verdict_name(VERDICT_FAILED)) == 0 ? VERDICT_FAILED
                                                                    : VERDICT_ERROR,
                (int)fields_get_number(f, "score"),
                fields_get_number(f, "missing") != 0,
                fields_get(f, "kind", ""),
                fields_get(f, "message", ""),
                fields_get(f, "feedback", "")};
    return f != NULL;
}

bool mark_is_blank(const grading *g, const exercise *x, const mark *m)
{
    return m->status == VERDICT_ERROR && assignment_points(&g->rules, x) > 0;
}

/* A Slurm task of an earlier grading may still be at work, with that grading's settings. */
static const char *settings_hash(const grading *g)
{
    pool *p = g->memory;
    const char *settings[] = {g->submissions, g->secret, assignment_text(p, &g->rules),
                              pool_format(p, "%llu", g->seconds), NULL};
    return pool_format(p, "%s", sha256_of_strings(settings).hex);
}

bool sheet_finish(const grading *g, const student *who, const intake *taken)
{
    const field cover[] = {{"name", who->name},
                           {"settings", settings_hash(g)},
                           {"sandbox", sandbox_describe(g->memory, &g->box)},
                           {"note", taken->note},
                           {"review", taken->review},
                           {"trouble", taken->trouble},
                           {"variant", taken->variant_name},
                           {0}};
    return !fields_save(g->memory, state_student_path(g, who, "cover"), cover);
}

void sheet_reopen(const grading *g, const student *who)
{
    unlink(state_student_path(g, who, "cover"));
}

bool sheet_is_finished(const grading *g, const student *who)
{
    return file_exists(state_student_path(g, who, "cover"));
}

sheet sheet_load(const grading *g, const student *who)
{
    pool *p = g->memory;
    const exercise_list *set = &g->rules.exercises;
    const field *cover = fields_load(p, state_student_path(g, who, "cover"));
    sheet s = {who, fields_get(cover, "name", who->name),
               .marks = pool_zeroed(p, set->count, sizeof(mark))};
    s.is_whole = strcmp(fields_get(cover, "settings", ""), settings_hash(g)) == 0;
    s.note = fields_get(cover, "note", NULL);
    s.review = fields_get(cover, "review", "");
    s.sandbox = fields_get(cover, "sandbox", NULL);
    s.variant_name = fields_get(cover, "variant", NULL);
    const char *trouble = fields_get(cover, "trouble", NULL);
    for (size_t i = 0; i < set->count; i++) {
        mark *m = &s.marks[i];
        if (!s.is_whole || trouble || !mark_load(g, who, set->items[i], m))
            *m = (mark){"", VERDICT_ERROR, .kind = "", .feedback = "",
                        .message = trouble ? trouble
                                           : "no result was stored: the disk was full, or the "
                                             "process that graded this student was stopped"};
        s.blank_count += mark_is_blank(g, set->items[i], m);
        s.score += m->score;
    }
    return s;
}
