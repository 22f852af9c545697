#include "base/files.h"
#include "check/progress.h"
#include "check/terminal.h"
#include "cli/options.h"

static void print_pass(cli *c, const check_options *how, const verdict *v)
{
    const char *debrief =
        pool_format(&c->memory, "%s/solutions/%s.md", c->site.root, v->subject->id);
    report_text_verdict(&c->report, stdout, how, v);
    if (file_exists(debrief))
        terminal_print(stdout, STYLE_PLAIN, "  Debrief: %s\n", path_from(debrief, c->site.here));
    printf("\n");
}

static void print_task(cli *c, const check_options *how, const verdict *v)
{
    cli_print_progress(c);
    terminal_print(stdout, STYLE_BOLD, "\nNext: %s\n", v->subject->title);
    terminal_print(stdout, STYLE_PLAIN, "Edit %s, then run make again.\n\n",
                   path_from(v->file.path, c->site.here));
    report_text_verdict(&c->report, stdout, how, v);
}

exit_status command_status(cli *c, char **words)
{
    const syntax s = {"status", "",
                      "Checks the exercises that have not passed, in order, and stops at the first "
                      "that fails. This is what make shows.",
                      .options = (const option[]){{0}}};
    if (options_parse(c, &s, words).count)
        cli_exit(STATUS_USAGE, "status takes no IDs. To choose an exercise, use warpup check ID.");
    cli_require_setup(c);

    const check_options how = {.seed = 1, .limits = CHECK_LIMITS, .may_remember = true};
    for (size_t i = 0; i < c->lessons.exercises.count; i++) {
        const exercise *x = c->lessons.exercises.items[i];
        if (progress_of(&c->memory, &c->site, x) == PROGRESS_PASSED)
            continue;
        verdict v = check_exercise(&c->memory, &c->site, x, &how);
        cli_record_progress(c, &v);
        if (v.status != VERDICT_PASSED) {
            print_task(c, &how, &v);
            // An answer that the simulator cannot run is no reason for make to fail.
            return v.trouble ? STATUS_BROKEN : STATUS_FOUND;
        }
        print_pass(c, &how, &v);
    }
    cli_print_progress(c);
    printf("You have finished the course. warpup demo draws what your code does.\n");
    return STATUS_OK;
}
