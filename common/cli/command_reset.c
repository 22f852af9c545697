#include <errno.h>
#include <string.h>

#include "cli/options.h"
#include "course/port.h"

enum { COPY_LIMIT_BYTES = 1 << 30 };

/* With no starter, the file is the student's own addition, and goes. */
static void reset_file(cli *c, const char *path, const char *starter_path)
{
    pool *p = &c->memory;
    const char *shown = path_from(path, c->site.here);
    size_t starter_bytes = 0, own_bytes = 0;
    const char *starter =
        starter_path ? cli_read_course_file(c, starter_path, &starter_bytes) : NULL;
    const char *own = file_read(p, path, COPY_LIMIT_BYTES, &own_bytes);
    if (!own && errno != ENOENT)
        cli_exit(STATUS_USAGE, "cannot read %s to keep a copy: %s. It is unchanged.", shown,
                 strerror(errno));

    if (own && starter && own_bytes == starter_bytes && memcmp(own, starter, own_bytes) == 0) {
        terminal_print(stdout, STYLE_PLAIN, "%s is the starter already.\n", shown);
        return;
    }
    if (own) {
        const char *name = path_from(path, pool_format(p, "%s/lessons", c->site.workspace)),
                   *copy = NULL;
        cli_give_up(workspace_keep_copy(p, c->site.workspace, name, own, own_bytes, &copy));
        terminal_print(stdout, STYLE_PLAIN, "Your version is kept in %s\n",
                       path_from(copy, c->site.here));
    }
    if (starter ? !file_replace(path, starter, starter_bytes) : remove(path) != 0)
        cli_exit(STATUS_BROKEN, "cannot write %s: %s", shown, strerror(errno));
    terminal_print(stdout, STYLE_PLAIN, starter ? "%s is the starter again.\n" : "%s is removed.\n",
                   shown);
}

exit_status command_reset(cli *c, char **words)
{
    pool *p = &c->memory;
    const syntax s = {"reset", "[ID]",
                      .about =
                          "Brings back an exercise's starter, and keeps a copy of your file in "
                          ".warpup/saved/. Without an ID, it takes the first unfinished exercise."};
    string_list ids = options_parse(c, &s, words);
    const exercise *x = cli_select_own(c, s.name, &ids);
    const char *path = cli_own_path(c, x), *starter = answer_path(p, &c->site, FROM_STARTERS, x);
    reset_file(c, path, starter);
    string_list given = project_names(p, starter), own = project_names(p, path);
    for (size_t i = 1; i < given.count; i++)
        reset_file(c, project_path(p, path, given.items[i]),
                   project_path(p, starter, given.items[i]));
    for (size_t i = 1; i < own.count; i++)
        if (list_find(&given, own.items[i]) < 0)
            reset_file(c, project_path(p, path, own.items[i]), NULL);
    cli_record_hint_step(c, x, 0);
    return STATUS_OK;
}
