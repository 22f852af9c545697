#include "cli/cli.h"

#include <stdlib.h>

#include "check/progress.h"
#include "check/terminal.h"

enum { BAR_WIDTH = 30 };

void cli_exit(exit_status status, const char *format, ...)
{
    text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    const char *words = text_string(&message);
    fflush(stdout);
    terminal_print(stderr, STYLE_PLAIN, "warpup: %s%s", words,
                   text_ends_with(words, "\n") ? "" : "\n");
    text_free(&message);
    exit((int)status);
}

void cli_require_setup(const cli *c)
{
    if (c->trouble)
        cli_exit(STATUS_BROKEN, "%s", c->trouble);
}

exercise_list cli_select(cli *c, const string_list *ids)
{
    cli_require_setup(c);
    exercise_list chosen;
    const char *mistake = course_select(&c->memory, &c->lessons, ids, &chosen);
    if (mistake)
        cli_exit(STATUS_USAGE, "%s", mistake);
    return chosen;
}

void cli_record_progress(cli *c, const verdict *v)
{
    const char *trouble = progress_record(&c->memory, &c->site, v);
    if (trouble)
        terminal_print(stderr, STYLE_PLAIN, "warpup: progress was not saved: %s\n", trouble);
}

void cli_print_progress(cli *c)
{
    const exercise_list *all = &c->lessons.exercises;
    size_t passed_count = 0;
    for (size_t i = 0; i < all->count; i++)
        passed_count += progress_of(&c->memory, &c->site, all->items[i]) == PROGRESS_PASSED;
    printf("Progress: [");
    for (size_t i = 0; i < BAR_WIDTH; i++) {
        bool filled = (i + 1) * all->count <= passed_count * BAR_WIDTH;
        terminal_print(stdout, filled ? STYLE_GOOD : STYLE_PLAIN, filled ? "#" : ".");
    }
    printf("] %zu of %zu exercises passed\n", passed_count, all->count);
}
