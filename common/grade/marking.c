/* Marks students side by side, each in a process of its own. */
#include "grade/sheet.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "base/sha256.h"
#include "base/terminal.h"
#include "grade/state.h"
#include "grade/variants.h"

enum { JOB_MEMORY_BYTES = 1 << 30 };

/* A worker's exit status. */
typedef enum { MARKING_DONE, MARKING_UNCHANGED = 10, MARKING_NOT_STORED } marking_outcome;

static void add_file(pool *p, const char *path, string_list *parts)
{
    LIST_ADD(p, parts, path_name(path), pool_format(p, "%s", sha256_of_file(path).hex));
}

/* Pages decide nothing, and nor do the teacher's own tries at the exercises. */
static bool decides_nothing(const lesson *l, const char *folder, const char *name)
{
    for (size_t i = 0; strcmp(folder, l->folder) == 0 && i < l->exercise_count; i++)
        if (strcmp(name, l->exercises[i].file) == 0)
            return true;
    return text_ends_with(name, ".md") || text_ends_with(name, ".svg");
}

static void add_folder(pool *p, const lesson *l, const char *folder, string_list *parts)
{
    string_list names = folder_list(p, folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = pool_format(p, "%s/%s", folder, names.items[i]);
        if (folder_exists(path))
            add_folder(p, l, path, parts);
        else if (!decides_nothing(l, folder, names.items[i]))
            add_file(p, path, parts);
    }
}

static const char *hash_of(pool *p, const char *const *parts)
{
    return pool_format(p, "%s", sha256_of_strings(parts).hex);
}

/* For each exercise, a hash of all on the teacher's side that its marks depend on. */
static string_list marking_standards(const grading *g)
{
    pool *p = g->memory;
    const setup *s = &g->site;
    string_list shared = {0}, standards = {0};
    LIST_ADD(p, &shared, s->nvcc_version, pool_format(p, "%llu", g->seconds));
    for (int part = 0; part < PART_COUNT; part++)
        LIST_ADD(p, &shared, pool_format(p, "%d", assignment_weight(&g->rules, part)));
    add_file(p, s->self, &shared);
    add_file(p, s->simulator, &shared);
    add_file(p, pool_format(p, "%s/lib/libwarpup-judge.a", s->build), &shared);
    add_file(p, pool_format(p, "%s/lib/libwarpup-driver.a", s->build), &shared);

    for (size_t i = 0; i < g->rules.exercises.count; i++) {
        const exercise *x = g->rules.exercises.items[i];
        string_list parts = {0};
        LIST_ADD(p, &parts, hash_of(p, shared.items), x->id,
                 pool_format(p, "%d", assignment_points(&g->rules, x)));
        add_folder(p, x->parent, x->parent->folder, &parts);
        add_folder(p, x->parent, pool_format(p, "%s/include", s->common), &parts);
        LIST_ADD(p, &parts, answer_hash(p, answer_path(p, s, FROM_SOLUTIONS, x)));
        if (x->choices.count)
            add_file(p, pool_format(p, "%s/solutions/%s.variants", s->root, x->id), &parts);
        for (size_t k = 0; k < x->links.count; k++)
            add_file(p, lesson_link(p, s, x->links.items[k]), &parts);
        LIST_ADD(p, &standards, hash_of(p, parts.items));
    }
    return standards;
}

mark marking_check(const grading *g, const student *who, const exercise *x)
{
    pool *p = g->memory;
    check_options how = grading_options(g, who->name, state_student_path(g, who, "lessons"));
    grading_freshen_seed(g, &(exercise_list){&x, 1}, &how);
    verdict v = check_exercise(p, &g->site, x, &how);
    report_context context = grading_context(g);
    findings found = report_for_reader(&context, &v).found;
    bool has_any = found.count || found.note_count;
    capture feedback;
    report_text_verdict(&context, capture_start(&feedback), &how, &v);
    mark m = {"",
              v.status,
              v.score,
              !file_exists(v.file.path),
              has_any ? kinds[found.items[0].kind].name : "",
              has_any ? found.items[0].message : "",
              capture_end(p, &feedback)};
    if (v.status == VERDICT_ERROR)
        m.message = v.trouble ? v.trouble : pool_format(p, "%s: %s", m.kind, m.message);
    return m;
}

static marking_outcome mark_all(const grading *g, const string_list *standards, const student *who)
{
    const exercise_list *set = &g->rules.exercises;
    pool *p = g->memory;
    check_options how = grading_options(g, who->name, state_student_path(g, who, "lessons"));
    string_list names = grading_names_of(g, who);
    intake taken = grading_take_in(g, &names, &who->parts, how.from.folder);
    marking_outcome outcome = taken.trouble ? MARKING_DONE : MARKING_UNCHANGED;
    for (size_t i = 0; i < set->count && !taken.trouble; i++) {
        const exercise *x = set->items[i];
        const char *path = answer_path(p, &g->site, &how.from, x);
        const char *fingerprint =
            hash_of(p, (const char *[]){standards->items[i], pool_format(p, "%llu", how.seed),
                                        file_exists(path) ? answer_hash(p, path) : "missing",
                                        g->rules.variants.is_on ? "fresh cases" : NULL,
                                        x->variant_code, NULL});
        mark m;
        // A blank gets another try, since its cause may have been mended.
        if (!mark_load(g, who, x, &m) || m.status == VERDICT_ERROR ||
            strcmp(m.fingerprint, fingerprint) != 0) {
            m = marking_check(g, who, x);
            m.fingerprint = fingerprint;
            if (!mark_save(g, who, x, &m))
                return MARKING_NOT_STORED;
            outcome = MARKING_DONE;
        }
        const char *remark = grading_variant_remark(g, x, how.from.folder, m.status);
        taken.note = grading_add_line(p, taken.note, remark);
        taken.review = grading_add_line(p, taken.review, remark);
    }
    return sheet_finish(g, who, &taken) ? outcome : MARKING_NOT_STORED;
}

size_t marking_default_job_count(void)
{
    cpu_set_t allowed; // A batch system may allow fewer than the machine has.
    long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    long fitting_count = sysconf(_SC_PHYS_PAGES) / (JOB_MEMORY_BYTES / sysconf(_SC_PAGESIZE));
    return (size_t)MAX(1, MIN(count, fitting_count));
}

static pid_t start_worker(const grading *g, const string_list *standards, const student *who)
{
    fflush(NULL);
    pid_t parent = getpid(), worker = fork();
    if (worker != 0)
        return worker;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(MARKING_NOT_STORED);
    setenv("WARPUP_JOBS", "1", 1);
    terminal_mute_activity();
    state_lock_student(g, who);
    marking_outcome outcome = mark_all(g, standards, who);
    if (outcome == MARKING_NOT_STORED)
        terminal_print(stderr, STYLE_PLAIN, "warpup: cannot write in %s: %s\n",
                       state_student_path(g, who, ""), strerror(errno));
    _exit((int)outcome);
}

static void print_progress(const grading *g, const student *who, size_t done, size_t total)
{
    pool scratch = {0};
    grading brief = *g;
    brief.memory = &scratch;
    sheet s = sheet_load(&brief, who);
    int width = snprintf(NULL, 0, "%zu", total);
    terminal_print(stderr, STYLE_DIM, "[%*zu/%zu] ", width, done, total);
    if (s.blank_count)
        terminal_print(stderr, STYLE_WARNING, "%10s", "to review");
    else
        terminal_print(stderr, STYLE_PLAIN, "%3d points", s.score);
    terminal_print(stderr, STYLE_PLAIN, "  %s\n", who->key);
    pool_free(&scratch);
}

size_t marking_grade(const grading *g, const roster *class, size_t job_count)
{
    string_list standards = marking_standards(g);
    pid_t *workers = pool_zeroed(g->memory, class->student_count, sizeof *workers);
    size_t started = 0, running = 0, done = 0, unchanged = 0;
    signal(SIGCHLD, SIG_DFL); // If our parent ignored it, there would be no status to collect.
    while (done < class->student_count) {
        if (started < class->student_count && running < job_count) {
            workers[started] = start_worker(g, &standards, &class->students[started]);
            if (workers[started] > 0) {
                started++, running++;
                continue;
            }
        }
        // With no worker to wait for, none can be started. The sheets that are left stay blank.
        int status = 0;
        pid_t ended = wait(&status);
        if (ended < 0 && errno != EINTR)
            break;
        for (size_t i = 0; ended > 0 && i < started; i++) {
            if (workers[i] != ended)
                continue;
            workers[i] = 0;
            running--, done++;
            if (WIFEXITED(status) && WEXITSTATUS(status) == MARKING_UNCHANGED)
                unchanged++;
            else
                print_progress(g, &class->students[i], done, class->student_count);
        }
    }
    return unchanged;
}
