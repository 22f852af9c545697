#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "cli/tracing.h"
#include "course/port.h"
#include "course/variant.h"

/* Looking at one file this often costs nothing, and works where inotify is silent: on a network
 * folder, or a Windows drive under WSL. */
enum { POLL_MS = 100, DEBRIEF_LIMIT_BYTES = 1 << 20 };

typedef enum { EVENT_NONE, EVENT_CHECK, EVENT_HINT, EVENT_TRACE, EVENT_QUIT } event;

typedef struct {
    const exercise *subject; // NULL once the course is finished.
    char stamp[128];         // Of its file, when that was last checked.
    bool stays;              // It had passed before, and the student came back to it.
    int keyboard;            // -1 once stdin has ended.
} watcher;

static void note_stamp(cli *c, watcher *w)
{
    snprintf(w->stamp, sizeof w->stamp, "%s",
             project_stamp(&c->memory, cli_own_path(c, w->subject)));
}

/* Reads one line a byte at a time, since poll() cannot see what stdio has buffered. */
static event read_key(watcher *w)
{
    char key = '\0', byte = '\0';
    while (byte != '\n') {
        if (read(w->keyboard, &byte, 1) != 1) {
            w->keyboard = -1;
            break;
        }
        if (!key)
            key = byte;
    }
    return key == 'q'   ? EVENT_QUIT
           : key == 'h' ? EVENT_HINT
           : key == 't' ? EVENT_TRACE
           : key        ? EVENT_CHECK
                        : EVENT_NONE;
}

/* An editor may save in several steps, so a change counts once the file has stood still. */
static event wait_for_event(const char *path, watcher *w)
{
    event happened = EVENT_NONE;
    while (happened == EVENT_NONE) {
        pool p = {0};
        const char *before = project_stamp(&p, path);
        if (poll(&(struct pollfd){.fd = w->keyboard, .events = POLLIN}, 1, POLL_MS) > 0)
            happened = read_key(w);
        else if (strcmp(before, w->stamp) != 0 && strcmp(before, project_stamp(&p, path)) == 0)
            happened = EVENT_CHECK;
        pool_free(&p);
    }
    return happened;
}

static void print_debrief(cli *c, const exercise *x)
{
    const char *path = workspace_debrief(&c->memory, &c->site, x);
    const char *page = path ? file_read(&c->memory, path, DEBRIEF_LIMIT_BYTES, NULL) : NULL;
    string_list lines = pool_lines(&c->memory, page ? page : "");
    bool in_code = false;
    printf("\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        if (text_starts_with(line, "```"))
            in_code = !in_code;
        else if (*line == '#' && !in_code)
            terminal_print(stdout, STYLE_BOLD, "%s\n", line + strspn(line, "# "));
        else
            terminal_print(stdout, STYLE_PLAIN, "%s%s\n", in_code ? "    " : "", line);
    }
    printf("\n");
}

/* Those that the student skipped come after the rest. */
static const exercise *next_unfinished(cli *c, const exercise *done)
{
    exercise_list set = cli_exercises(c), onwards = {0};
    size_t start = 0;
    while (start < set.count && set.items[start] != done)
        start++;
    for (size_t i = 0; i < set.count; i++)
        *POOL_PUSH(&c->memory, onwards.items, onwards.count) = set.items[(start + i) % set.count];
    return progress_first_unfinished(&c->memory, &c->site, &onwards);
}

/* An untouched starter is not checked yet: its findings would push the debrief off the screen. */
static event move_on(cli *c, watcher *w)
{
    print_debrief(c, w->subject);
    cli_print_progress(c);
    const exercise *x = w->subject = next_unfinished(c, w->subject);
    if (!x)
        return EVENT_QUIT;
    note_stamp(c, w);
    const char *page = variant_page(&c->memory, &c->site, x);
    terminal_print(stdout, STYLE_BOLD, "\nNext: %s%s\n", x->title,
                   x->is_optional ? " (optional)" : "");
    terminal_print(stdout, STYLE_PLAIN, "  Read:    %s\n\n", path_from(page, c->site.here));
    return progress_of(&c->memory, &c->site, x) == PROGRESS_TODO ? EVENT_NONE : EVENT_CHECK;
}

static void write_trace(cli *c, const exercise *x)
{
    check_options how = CLI_OWN_FILES;
    how.may_remember = false;
    how.is_traced = true;
    verdict v = check_exercise(&c->memory, &c->site, x, &how);
    printf("\n");
    trace_verdict(c, stdout, pool_format(&c->memory, "%s/trace.html", c->site.workspace), &v);
    printf("\n");
}

/* Returns what to do next, or EVENT_NONE to wait. */
static event respond(cli *c, watcher *w, event happened)
{
    if (happened == EVENT_TRACE) {
        write_trace(c, w->subject);
        return EVENT_NONE;
    }
    note_stamp(c, w); // Before the check, so that a save during it is not missed.
    verdict v = cli_check_own_file(c, w->subject);
    if (happened == EVENT_HINT && v.status != VERDICT_PASSED) {
        printf("\n");
        cli_give_hints(c, &v, 0);
        return EVENT_NONE;
    }
    report_text_verdict(&c->report, stdout, &CLI_OWN_FILES, &v);
    bool stays = w->stays || v.status != VERDICT_PASSED;
    w->stays = false;
    return stays ? EVENT_NONE : move_on(c, w);
}

static event wait_for_student(cli *c, watcher *w)
{
    const char *path = cli_own_path(c, w->subject);
    terminal_print(stdout, STYLE_BOLD, "Watching %s\n", path_from(path, c->site.here));
    terminal_print(
        stdout, STYLE_DIM,
        "Save it, or press Enter, to check. h Enter: a hint. t Enter: a trace. q Enter: quit.\n");
    if (fflush(stdout) != 0)
        return EVENT_QUIT;
    event happened = wait_for_event(path, w);
    if (happened == EVENT_CHECK)
        terminal_clear_screen();
    return happened;
}

exit_status command_watch(cli *c, char **words)
{
    const syntax s = {
        "watch", "[ID]",
        .about = "Checks an exercise each time that you save it. After a pass it shows the "
                 "debrief and moves on. Without an ID, it starts at the first unfinished "
                 "exercise."};
    string_list ids = options_parse(c, &s, words);
    cli_require_workspace(c, NULL);
    exercise_list set = cli_exercises(c);
    watcher w = {.keyboard = STDIN_FILENO};
    w.subject = ids.count ? cli_select_own(c, s.name, &ids)
                          : progress_first_unfinished(&c->memory, &c->site, &set);
    w.stays = w.subject && progress_of(&c->memory, &c->site, w.subject) == PROGRESS_PASSED;

    for (event next = EVENT_CHECK; w.subject && next != EVENT_QUIT;) {
        // It may run for days, so each round has memory of its own.
        cli round = *c;
        round.memory = (pool){0};
        round.report.memory = &round.memory;
        next = next == EVENT_NONE ? wait_for_student(&round, &w) : respond(&round, &w, next);
        pool_free(&round.memory);
    }
    if (!w.subject)
        printf("You have finished the %s.\n", c->site.assignment_file ? "assignment" : "course");
    return STATUS_OK;
}
