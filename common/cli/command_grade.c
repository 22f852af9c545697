#include <errno.h>
#include <string.h>
#include <sys/param.h>

#include "cli/options.h"
#include "grade/modes.h"
#include "grade/sheet.h"

enum { JOB_LIMIT = 400, TIMEOUT_LIMIT_SECONDS = 86400 };

/* Each is NULL if its option was not given. */
typedef struct {
    const char *out, *lessons, *assignment, *jobs, *secret, *sandbox, *timeout;
    const char *slurm, *tasks, *task, *replay, *one, *student, *format, *similarity;
    string_list sbatch, variant_of, operands;
} words_given;

static words_given read_command_line(cli *c, char **words)
{
    words_given w = {0};
    const option options[] = {
        {"--out", "OUT", "The folder for the results; with --one, the file", .value = &w.out},
        {"--lessons", "ID,ID", "Grade these lessons or exercises", .value = &w.lessons},
        {"--assignment", "FILE", "Take the lessons and points from FILE", .value = &w.assignment},
        {"--jobs", "N", "Students at a time (default: one for each core)", .value = &w.jobs},
        {"--secret", "FILE", "Make seeds from this, not a new secret", .value = &w.secret},
        {"--sandbox", "KIND", "auto (the default), bubblewrap, user or none", .value = &w.sandbox},
        {"--timeout", "SECONDS", "Stop a run after this long (default 60)", .value = &w.timeout},
        {"--similarity", NULL, "Also lay the class out for JPlag or Dolos", .value = &w.similarity},
        {"--replay", "STUDENT", "Reach that student's grade in OUT again", .value = &w.replay},
        {"--slurm", NULL, "Do the work as a Slurm job array", .value = &w.slurm},
        {"--tasks", "N", "Its size (default: one for ten students)", .value = &w.tasks},
        {"--sbatch", "OPTION", "Pass OPTION to sbatch; may be repeated", .values = &w.sbatch},
        {"--task", "N", "Do one task's share; --slurm starts this", .value = &w.task},
        {"--one", NULL, "DIR is one submission, a folder or an archive", .value = &w.one},
        {"--student", "NAME", "With --one: whose it is, for the seed and the variants",
         .value = &w.student},
        {"--variant-of", "NAME", "With --one: the name for the variants; may be repeated",
         .values = &w.variant_of},
        {"--format", "FORMAT", "With --one: any format of warpup check", .value = &w.format},
        {0},
    };
    const syntax s = {"grade", "DIR --out OUT [OPTION...]",
                      "Grades a class. DIR holds a folder or an archive for each student, or is a "
                      "download from Canvas or Moodle. Their code is built and run in a sandbox. "
                      "OUT gets grades.csv, review.csv, index.html and "
                      "feedback/. Run it again after an interruption or a late submission, and it "
                      "does only what is left.",
                      .options = options};
    w.operands = options_parse(c, &s, words);
    return w;
}

static void refuse_if(bool is_wrong, const char *why)
{
    if (is_wrong)
        cli_exit(STATUS_USAGE, "%s. See warpup grade --help.", why);
}

static void check_combination(const words_given *w)
{
    bool is_stored = w->replay || w->task;
    refuse_if(!!w->one + !!w->replay + !!w->task + !!w->slurm > 1,
              "give only one of --one, --replay, --task and --slurm");
    refuse_if(w->operands.count > 1 || (!w->operands.count && !is_stored),
              w->one ? "grade --one takes one submission"
                     : "grade takes one folder of submissions");
    refuse_if(!w->out && !w->one, "grade needs a folder for its results: --out OUT");
    refuse_if(!w->one && (w->student || w->format), "--student and --format need --one");
    refuse_if(!w->one && w->variant_of.count, "--variant-of needs --one");
    refuse_if(w->similarity && (w->one || is_stored), "--similarity goes with a whole class");
    refuse_if(!w->slurm && (w->tasks || w->sbatch.count), "--tasks and --sbatch need --slurm");
    refuse_if(w->slurm && w->jobs, "with --slurm, set the jobs by --sbatch --cpus-per-task=N");
}

static unsigned long long number_up_to(const char *name, const char *value, unsigned long long most,
                                       unsigned long long fallback)
{
    unsigned long long number = options_number(name, value, fallback);
    if (value && (number < 1 || number > most))
        cli_exit(STATUS_USAGE, "%s takes a number from 1 to %llu, not %s", name, most, value);
    return number;
}

static const char *find_submissions(cli *c, const words_given *w)
{
    const char *typed = w->operands.items[0], *path = path_resolve(&c->memory, typed);
    if (!path)
        cli_exit(STATUS_USAGE, "cannot read %s: %s", typed, strerror(errno));
    if (!folder_exists(path) && !name_search(path, ARCHIVE_NAMES))
        cli_exit(STATUS_USAGE, "%s is neither a folder nor an archive", typed);
    return path;
}

exit_status command_grade(cli *c, char **words)
{
    words_given w = read_command_line(c, words);
    check_combination(&w);
    size_t cores = MIN(marking_default_job_count(), JOB_LIMIT);
    grade_request request = {.out = w.out,
                             .secret_file = w.secret,
                             .student = w.replay ? w.replay : w.student,
                             .job_count = number_up_to("--jobs", w.jobs, JOB_LIMIT, cores),
                             .task = options_number("--task", w.task, 0),
                             .names_exercises =
                                 w.lessons || w.assignment || c->site.assignment_file,
                             .uses_slurm = w.slurm != NULL,
                             .sandbox = w.sandbox};
    request.format = options_format(c, w.format);
    for (size_t i = 1; i < w.sbatch.count; i += 2)
        LIST_ADD(&c->memory, &request.for_sbatch, w.sbatch.items[i]);
    for (size_t i = 1; i < w.variant_of.count; i += 2)
        LIST_ADD(&c->memory, &request.variant_names, w.variant_of.items[i]);
    request.wants_similarity = w.similarity != NULL;
    grading g = {&c->memory, c->site, .lessons = &c->lessons};
    g.seconds =
        number_up_to("--timeout", w.timeout, TIMEOUT_LIMIT_SECONDS, CHECK_LIMITS.wall_seconds);
    g.tasks = number_up_to("--tasks", w.tasks, SLURM_TASK_LIMIT, 0);
    if (w.sandbox && !sandbox_kind_named(w.sandbox, &g.wanted))
        cli_exit(STATUS_USAGE, "--sandbox takes auto, bubblewrap, user or none, not '%s'",
                 w.sandbox);
    cli_require_setup(c);
    cli_refuse(view_confirm_tool_folders(&c->memory));
    if (!w.task && !w.replay) {
        g.rules = cli_rules(c, w.assignment, w.lessons);
        g.submissions = find_submissions(c, &w);
    }
    grade_outcome o = (w.task     ? grade_task
                       : w.replay ? grade_replay
                       : w.one    ? grade_one
                                  : grade_class)(&g, &request);
    cli_refuse(o.mistake);
    cli_give_up(o.trouble);
    return o.has_blanks ? STATUS_BROKEN : o.differs ? STATUS_FOUND : STATUS_OK;
}
