/* warpup grade on a class: from the start, as one of Slurm's tasks, and again for one student. */
#include <errno.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/spelling.h"
#include "base/terminal.h"
#include "grade/gradebook.h"
#include "grade/modes.h"
#include "grade/similarity.h"
#include "grade/state.h"
#include "grade/variants.h"

/* A little more than the reports take: each feedback file fills a block at least. */
enum { RESERVE_BYTES = 1 << 16, STUDENT_BYTES = 6000, MARK_BYTES = 1000 };

/* Enough for a Slurm task to be worth its wait in the queue. */
enum { STUDENTS_FOR_A_TASK = 10 };

/* Sets a member of an outcome, so that steps can be chained with ||. */
static bool fails(const char **member, const char *why)
{
    *member = why;
    return why != NULL;
}

static bool cannot_make_out(grading *g, const char *out, grade_outcome *o)
{
    // Grades are private.
    bool exists = folder_exists(out) || (folder_make(out) && chmod(out, 0700) == 0);
    g->out = exists ? path_resolve(g->memory, out) : NULL;
    const char **blame = errno == ENOSPC || errno == EDQUOT ? &o->trouble : &o->mistake;
    return !g->out && fails(blame, pool_format(g->memory, "cannot make the folder %s: %s", out,
                                               strerror(errno)));
}

static void print_summary(const gradebook *book, const char *out, size_t unchanged_count)
{
    size_t count = book->class->student_count;
    terminal_print(stdout, STYLE_BOLD, "%zu of %zu student%s graded", book->graded_count, count,
                   text_plural(count));
    if (unchanged_count)
        printf(" (%zu unchanged since the last time)", unchanged_count);
    if (book->graded_count)
        printf(". Mean: %.1f of %d points", book->mean_score, book->max_score);
    terminal_print(stdout, STYLE_PLAIN,
                   ".\n  Scores:   %s/grades.csv\n  Overview: %s/index.html\n"
                   "  Feedback: %s/feedback/\n",
                   out, out, out);
    for (download_kind kind = DOWNLOAD_CANVAS; kind <= DOWNLOAD_MOODLE; kind++)
        if (gradebook_import_name(book, kind))
            terminal_print(stdout, STYLE_PLAIN, "  Import:   %s/%s\n", out,
                           gradebook_import_name(book, kind));
    size_t remark_count = book->review_count - book->blank_count;
    if (remark_count)
        terminal_print(stdout, STYLE_WARNING,
                       "%s/review.csv has %zu remark%s on files that were not graded, or chosen.\n",
                       out, remark_count, text_plural(remark_count));
    size_t left = count - book->graded_count;
    if (!left)
        return;
    terminal_print(stdout, STYLE_WARNING,
                   "%zu student%s blanks, not zeros, to review: %s/review.csv says why. Mend the "
                   "cause and run this again. The first is:\n",
                   left, left == 1 ? " has" : "s have", out);
    terminal_print_lines(stdout, 2, book->reviews[0].reason);
}

static void print_caveats(const grading *g, bool was_stored)
{
    if (was_stored)
        fputs("No assignment is named, so the exercises and points are those of last time.\n",
              stderr);
    for (size_t i = 0; i < g->rules.exercises.count; i++)
        if (!check_has_reference(g->memory, &g->site, g->rules.exercises.items[i])) {
            fprintf(stderr, "There is no solution to %s here, to confirm wrong results with.\n",
                    g->rules.exercises.items[i]->id);
            break;
        }
}

static grade_outcome grade_roster(grading *g, const grade_request *request, const roster *class)
{
    grade_outcome o = {0};
    const char *secret = request->secret_file;
    bool was_stored = false;
    size_t count = class->student_count;
    if (request->uses_slurm && !g->tasks)
        g->tasks = MIN((count + STUDENTS_FOR_A_TASK - 1) / STUDENTS_FOR_A_TASK, SLURM_TASK_LIMIT);
    g->tasks = MIN(g->tasks, count);
    // Slurm's tasks look for a sandbox of their own, on their nodes.
    if ((secret && fails(&o.mistake, grading_choose_secret(g, secret))) ||
        (!request->uses_slurm && fails(&o.trouble, grading_confine(g, secret))) ||
        cannot_make_out(g, request->out, &o) || fails(&o.trouble, state_claim(g)) ||
        (!request->names_exercises && fails(&o.trouble, state_recall_assignment(g, &was_stored))))
        return o;
    if (g->rules.variants.key)
        return (grade_outcome){.mistake =
                                   "this assignment.ini is one student's. The others' variants "
                                   "come from the teacher's: name that with --assignment."};
    print_caveats(g, was_stored);
    state_reserve(g, 0);
    for (size_t i = 0; i < class->student_count; i++)
        sheet_reopen(g, &class->students[i]);
    if (fails(&o.trouble, state_save(g)))
        return o;
    size_t exercise_count = g->rules.exercises.count;
    state_reserve(g, RESERVE_BYTES + count * (STUDENT_BYTES + exercise_count * MARK_BYTES));

    size_t width = request->uses_slurm ? g->tasks : request->job_count, unchanged_count = 0;
    fprintf(stderr, "Grading %zu student%s on %zu exercise%s, in %zu %s%s.\n", count,
            text_plural(count), exercise_count, text_plural(exercise_count), width,
            request->uses_slurm ? "Slurm task" : "job", text_plural(width));
    const char *trouble = NULL;
    if (request->uses_slurm)
        trouble = slurm_grade(g, class, &request->for_sbatch);
    else
        unchanged_count = marking_grade(g, class, request->job_count);
    if (trouble)
        terminal_print(stderr, STYLE_PLAIN, "warpup: %s\n", trouble);

    state_reserve(g, 0);
    gradebook book = gradebook_load(g, class);
    if (!fails(&o.trouble, gradebook_write(&book)))
        print_summary(&book, request->out, unchanged_count);
    if (!o.trouble && request->wants_similarity && !fails(&o.trouble, similarity_write(g, class)))
        terminal_print(stdout, STYLE_PLAIN, "For JPlag or Dolos: %s/similarity/\n", request->out);
    o.has_blanks = book.graded_count < count;
    return o;
}

grade_outcome grade_class(grading *g, const grade_request *request)
{
    g->out = path_resolve_new(g->memory, request->out); // The sandbox must hide it once it is made.
    if (g->out && strcmp(g->out, g->submissions) == 0)
        return (grade_outcome){.mistake = "--out must not be the folder of submissions"};
    roster class;
    grade_outcome o = {0};
    if (!fails(&o.mistake,
               roster_read(g->memory, &g->site, g->submissions, g->out ? g->out : "", &class)))
        o = grade_roster(g, request, &class);
    roster_close(&class);
    return o;
}

static const char *restore(grading *g, const grade_request *request)
{
    g->out = path_resolve(g->memory, request->out);
    const char *mistake =
        g->out ? state_restore(g)
               : pool_format(g->memory, "no class has been graded into %s", request->out);
    if (request->sandbox)
        sandbox_kind_named(request->sandbox, &g->wanted);
    return mistake;
}

grade_outcome grade_task(grading *g, const grade_request *request)
{
    grade_outcome o = {.mistake = restore(g, request)};
    if (!o.mistake && request->task >= g->tasks)
        o.mistake = pool_format(g->memory, "%s was shared out among %llu tasks, numbered from 0",
                                request->out, g->tasks);
    roster class = {0};
    if (!o.mistake &&
        !fails(&o.mistake, roster_read(g->memory, &g->site, g->submissions, g->out, &class)) &&
        !fails(&o.trouble, grading_confine(g, request->secret_file))) {
        roster share = {0};
        for (size_t i = request->task; i < class.student_count; i += g->tasks)
            *POOL_PUSH(g->memory, share.students, share.student_count) = class.students[i];
        marking_grade(g, &share, request->job_count);
        for (size_t i = 0; i < share.student_count; i++)
            o.has_blanks |= !sheet_is_finished(g, &share.students[i]);
    }
    roster_close(&class);
    return o;
}

static const char *find_graded(const grading *g, const char *name, student *who)
{
    pool *p = g->memory;
    *who = student_named(p, name);
    string_list keys = folder_list(p, state_path(g, "students"));
    if (list_find(&keys, who->key) < 0)
        return pool_format(
            p, "nobody called '%s' has been graded.%s", name,
            keys.count ? pool_format(p, " Did you mean %s?", spelling_nearest(name, &keys)) : "");
    sheet stored = sheet_load(g, who);
    who->name = stored.stored_name; // A name that cannot be typed is given by its key.
    if (stored.is_whole)
        return NULL;
    return pool_format(p, "the grading of '%s' was not finished. Grade the class again first.",
                       name);
}

grade_outcome grade_replay(grading *g, const grade_request *request)
{
    pool *p = g->memory;
    grade_outcome o = {0};
    student who;
    if (fails(&o.mistake, restore(g, request)) ||
        fails(&o.mistake, find_graded(g, request->student, &who)) ||
        fails(&o.trouble, grading_confine(g, request->secret_file)))
        return o;
    sheet stored = sheet_load(g, &who), again = stored;
    if (fails(&o.trouble, grading_take_variants(g, stored.variant_name)))
        return o;
    const exercise_list *set = &g->rules.exercises;
    again.marks = pool_zeroed(p, set->count, sizeof(mark));
    again.score = 0, again.blank_count = 0;
    for (size_t i = 0; i < set->count; i++) {
        again.marks[i] = marking_check(g, &who, set->items[i]);
        again.score += again.marks[i].score;
        again.blank_count += mark_is_blank(g, set->items[i], &again.marks[i]);
    }
    fputs(gradebook_feedback(g, &again), stdout);

    for (size_t i = 0; i < set->count; i++) {
        const mark *was = &stored.marks[i], *is = &again.marks[i];
        if (is->status == VERDICT_ERROR)
            terminal_print(stdout, STYLE_WARNING, "%s: %s\n", set->items[i]->id, is->message);
        if (was->status == is->status && was->score == is->score)
            continue;
        terminal_print(stdout, STYLE_WARNING,
                       "%s differs: it was %s with %d points, and is %s with %d.\n",
                       set->items[i]->id, verdict_name(was->status), was->score,
                       verdict_name(is->status), is->score);
        o.differs = true;
    }
    if (!o.differs && g->rules.variants.is_on)
        printf("\nThis is the stored grade, reached again with the same variants and seeds.\n");
    else if (!o.differs)
        printf("\nThis is the stored grade, reached again with seed %llu.\n",
               student_seed(g->secret, who.name));
    o.has_blanks = again.blank_count > 0;
    return o;
}
