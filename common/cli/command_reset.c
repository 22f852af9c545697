#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "check/terminal.h"
#include "cli/hints.h"
#include "cli/options.h"

enum { COPY_LIMIT_BYTES = 1 << 30 };

/* Returns the path of a new copy, numbered after those that are there. */
static const char *keep_copy(cli *c, const exercise *x, const char *bytes, size_t size_bytes)
{
    const char *copy;
    int number = 1;
    do
        copy = pool_format(&c->memory, "%s/.warpup/saved/%s.%d%s", c->site.root, x->id, number++,
                           strrchr(x->file, '.'));
    while (access(copy, F_OK) == 0);
    if (!file_replace(copy, bytes, size_bytes))
        cli_exit(STATUS_BROKEN, "cannot keep a copy in %s: %s. Your file is unchanged.", copy,
                 strerror(errno));
    return copy;
}

exit_status command_reset(cli *c, char **words)
{
    pool *p = &c->memory;
    const syntax s = {"reset", "[ID]",
                      "Brings back an exercise's starter, and keeps a copy of your file in "
                      ".warpup/saved/. Without an ID, it takes the first unfinished exercise.",
                      .options = (const option[]){{0}}};
    string_list ids = options_parse(c, &s, words);
    const exercise *x = cli_select_one(c, s.name, &ids);
    const char *path = answer_path(p, &c->site, &(origin){.kind = ORIGIN_STUDENT}, x);
    const char *shown = path_from(path, c->site.here);

    size_t starter_bytes = 0, own_bytes = 0;
    const char *starter = cli_read_course_file(
        c, answer_path(p, &c->site, &(origin){.kind = ORIGIN_STARTERS}, x), &starter_bytes);
    const char *own = file_read(p, path, COPY_LIMIT_BYTES, &own_bytes);
    if (!own && errno != ENOENT)
        cli_exit(STATUS_USAGE, "cannot read %s to keep a copy: %s. It is unchanged.", shown,
                 strerror(errno));

    if (own && own_bytes == starter_bytes && memcmp(own, starter, own_bytes) == 0) {
        terminal_print(stdout, STYLE_PLAIN, "%s is the starter already.\n", shown);
    } else {
        if (own)
            terminal_print(stdout, STYLE_PLAIN, "Your version is kept in %s\n",
                           path_from(keep_copy(c, x, own, own_bytes), c->site.here));
        if (!file_replace(path, starter, starter_bytes))
            cli_exit(STATUS_BROKEN, "cannot write %s: %s", shown, strerror(errno));
        terminal_print(stdout, STYLE_PLAIN, "%s is the starter again.\n", shown);
    }
    hints_forget(c, x);
    return STATUS_OK;
}
