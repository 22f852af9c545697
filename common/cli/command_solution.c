#include <errno.h>
#include <string.h>

#include "cli/options.h"
#include "course/port.h"

/* Enough for two files of ANSWER_LIMIT_BYTES that hold nothing but empty lines. */
enum { DIFF_LIMIT_BYTES = 4 * ANSWER_LIMIT_BYTES };

/* A missing file is an empty one, so that the whole solution shows. */
static const char *read_own_file(cli *c, const char *path)
{
    size_t size_bytes = 0;
    const char *contents = file_read(&c->memory, path, ANSWER_LIMIT_BYTES, &size_bytes);
    if (!contents && errno != ENOENT)
        cli_exit(STATUS_USAGE, "cannot read %s: %s", path, strerror(errno));
    if (contents && strlen(contents) != size_bytes)
        cli_exit(STATUS_USAGE, "%s is UTF-16, or not text at all. Save it as UTF-8.", path);
    return contents ? contents : "";
}

/* Writes a copy for diff, without what editors differ in: line ends and a byte-order mark. */
static const char *plain_copy(cli *c, const char *path, const char *contents)
{
    string_list lines = pool_lines(&c->memory, contents);
    text plain = {0};
    for (size_t i = 0; i < lines.count; i++)
        text_printf(&plain, "%s\n", lines.items[i]);
    if (!file_replace(path, text_string(&plain), plain.length))
        cli_give_up(setup_cache_trouble(&c->memory, &c->site));
    text_free(&plain);
    return path;
}

/* Returns whether the files differ. */
static bool print_diff(cli *c, const char *own, const char *ours)
{
    pool *p = &c->memory;
    const char *own_text = read_own_file(c, own), *our_text = cli_read_course_file(c, ours, NULL);
    const char *scratch = cli_scratch_folder(c);
    process_request diff = {.output_limit_bytes = DIFF_LIMIT_BYTES};
    LIST_ADD(p, &diff.arguments, "diff", "-u", "--label", path_from(own, c->site.here), "--label",
             path_from(ours, c->site.here),
             plain_copy(c, pool_format(p, "%s/own", scratch), own_text),
             plain_copy(c, pool_format(p, "%s/ours", scratch), our_text));
    process_result ran = process_run(p, &diff);
    folder_remove(scratch);
    if (ran.status > 1)
        cli_exit(STATUS_BROKEN, "diff failed: %s",
                 ran.start_error ? strerror(ran.start_error) : ran.output);
    string_list lines = pool_split(p, ran.output, "\n");
    static const style looks[] = {['+'] = STYLE_GOOD, ['-'] = STYLE_BAD, ['@'] = STYLE_DIM};
    for (const char **line = lines.items; line && *line; line++)
        terminal_print(stdout, strchr("+-@", **line) ? looks[(int)**line] : STYLE_PLAIN, "%s\n",
                       *line);
    return ran.status == 1;
}

exit_status command_solution(cli *c, char **words)
{
    const syntax s = {
        "solution", "[ID]",
        .about = "Shows how the reference solution differs from your file: - is yours and + is "
                 "ours. It changes nothing. Without an ID, it takes the first unfinished "
                 "exercise."};
    string_list ids = options_parse(c, &s, words);
    const exercise *x = cli_select_own(c, s.name, &ids);
    const char *path = workspace_solution(&c->memory, &c->site, x);
    if (!path)
        cli_exit(STATUS_USAGE, "this copy of the course has no solution to %s. Try: warpup hint %s",
                 x->id, x->id);
    const char *own = cli_own_path(c, x);
    string_list names = project_names(&c->memory, path);
    bool differs = false;
    for (size_t i = 0; i < names.count; i++)
        differs |= print_diff(c, project_path(&c->memory, own, names.items[i]),
                              project_path(&c->memory, path, names.items[i]));
    if (differs)
        printf("\nOurs is one right answer of many.\n");
    else
        terminal_print(stdout, STYLE_PLAIN, "%s is the same as our solution.\n",
                       path_from(own, c->site.here));
    cli_print_debrief_path(c, x);
    return STATUS_OK;
}
