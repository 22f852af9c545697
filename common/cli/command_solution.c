#include <errno.h>
#include <string.h>

#include "base/files.h"
#include "check/terminal.h"
#include "cli/diff.h"
#include "cli/options.h"
#include "cli/workspace.h"

static diff_side side_of(cli *c, const char *path, const char *contents)
{
    diff_side side = {path_from(path, c->site.here), diff_lines(&c->memory, contents)};
    if (side.lines.count > DIFF_LINE_LIMIT)
        cli_exit(STATUS_USAGE, "%s has more than %d lines, too many to compare", side.name,
                 DIFF_LINE_LIMIT);
    return side;
}

/* A missing file is an empty one, so that the whole solution shows. */
static diff_side read_own_file(cli *c, const exercise *x)
{
    const char *path = answer_path(&c->memory, &c->site, &(origin){.kind = ORIGIN_STUDENT}, x);
    size_t size_bytes = 0;
    const char *contents = file_read(&c->memory, path, ANSWER_LIMIT_BYTES, &size_bytes);
    if (!contents && errno != ENOENT)
        cli_exit(STATUS_USAGE, "cannot read %s: %s", path, strerror(errno));
    if (contents && strlen(contents) != size_bytes)
        cli_exit(STATUS_USAGE, "%s is UTF-16, or not text at all. Save it as UTF-8.", path);
    return side_of(c, path, contents ? contents : "");
}

exit_status command_solution(cli *c, char **words)
{
    const syntax s = {
        "solution", "[ID]",
        "Shows how the reference solution differs from your file: - is yours and + is "
        "ours. It changes nothing. Without an ID, it takes the first unfinished "
        "exercise.",
        .options = (const option[]){{0}}};
    string_list ids = options_parse(c, &s, words);
    const exercise *x = workspace_select_one(c, s.name, &ids);
    const char *path = workspace_solution(c, x);
    if (!path)
        cli_exit(STATUS_USAGE, "this copy of the course has no solution to %s. Try: warpup hint %s",
                 x->id, x->id);
    diff_side own = read_own_file(c, x),
              ours = side_of(c, path, cli_read_course_file(c, path, NULL));

    if (diff_print(&c->memory, stdout, &own, &ours))
        printf("\nOurs is one right answer of many.\n");
    else
        terminal_print(stdout, STYLE_PLAIN, "%s is the same as our solution.\n", own.name);
    cli_print_debrief_path(c, x);
    return STATUS_OK;
}
