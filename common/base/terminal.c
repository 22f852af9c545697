#include "base/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/escape.h"

enum { LINE_WIDTH = 100 };

/* A process has one terminal, so it has one progress line. */
static struct {
    char words[64];
    int shown_seconds;
    bool shown, muted;
} activity;

static bool is_terminal(FILE *stream)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

void terminal_print(FILE *out, style look, const char *format, ...)
{
    static const char *const codes[] = {[STYLE_BOLD] = "1",
                                        [STYLE_DIM] = "2",
                                        [STYLE_GOOD] = "1;32",
                                        [STYLE_BAD] = "1;31",
                                        [STYLE_WARNING] = "1;33"};
    text raw = {0}, safe = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);
    escape_terminal(&safe, text_string(&raw));

    const char *no_colour = getenv("NO_COLOR");
    if (look != STYLE_PLAIN && !(no_colour && *no_colour) && is_terminal(out))
        fprintf(out, "\033[%sm%s\033[0m", codes[look], text_string(&safe));
    else
        fputs(text_string(&safe), out);
    text_free(&raw);
    text_free(&safe);
}

/* A line with two spaces in a row is a table or code, which breaking would spoil. */
static size_t piece_length(const char *line, size_t length, size_t width)
{
    if (length <= width || memmem(line, length, "  ", 2))
        return length;
    const char *space = memrchr(line, ' ', width + 1);
    return space && space != line ? (size_t)(space - line) : length;
}

void terminal_print_lines(FILE *out, int indent, const char *lines)
{
    terminal_print_within(out, indent, LINE_WIDTH, lines);
}

void terminal_print_within(FILE *out, int indent, int width, const char *lines)
{
    while (*lines) {
        size_t length = piece_length(lines, strcspn(lines, "\n"), (size_t)(width - indent));
        terminal_print(out, STYLE_PLAIN, "%*s%.*s\n", length ? indent : 0, "", (int)length, lines);
        lines += length + (lines[length] ? 1 : 0);
    }
}

void terminal_clear_screen(void)
{
    fputs(is_terminal(stdout) ? "\033[H\033[2J" : "\n", stdout);
    fflush(stdout);
}

void terminal_erase_rest_of_line(void)
{
    fputs(is_terminal(stderr) ? "\033[K" : "", stderr);
}

void terminal_set_activity(const char *verb, const char *object)
{
    terminal_clear_activity();
    if (verb)
        snprintf(activity.words, sizeof activity.words, "%s %s", verb, object);
}

void terminal_tick(double seconds)
{
    bool is_current = activity.shown && activity.shown_seconds == (int)seconds;
    if (seconds < 0.3 || is_current || activity.muted || !*activity.words || !is_terminal(stderr))
        return;
    activity.shown = true;
    activity.shown_seconds = (int)seconds;
    fputs("\r\033[K", stderr);
    terminal_print(stderr, STYLE_DIM, "%s ... %d s", activity.words, activity.shown_seconds);
}

void terminal_clear_activity(void)
{
    if (activity.shown)
        fputs("\r\033[K", stderr);
    activity.shown = false;
    activity.words[0] = '\0';
}

void terminal_mute_activity(void)
{
    activity.shown = false;
    activity.muted = true;
}
