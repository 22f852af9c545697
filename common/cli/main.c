/* The warpup command: picks one of the commands, each of which has a file of its own. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/files.h"
#include "base/spelling.h"
#include "base/version.h"
#include "cli/variants.h"
#include "compile/cache.h"

static const struct {
    const char *name, *summary;
    exit_status (*run)(cli *c, char **words);
} commands[] = {
    {"status", "Show your progress and the first unfinished exercise", command_status},
    {"list", "List the exercises", command_list},
    {"check", "Check exercises", command_check},
    {"watch", "Check on every save, and move on after a pass", command_watch},
    {"hint", "Show the next hint", command_hint},
    {"solution", "Show how our solution differs from your file", command_solution},
    {"reset", "Bring back a starter, keeping a copy of your file", command_reset},
    {"run", "Build and run any CUDA program, with every check", command_run},
    {"compare", "Find where a port first differs from its original", command_compare},
    {"exec", "Run a command, such as make, with warpup-nvcc as its nvcc", command_exec},
    {"demo", "Run a lesson's program and draw what it did", command_demo},
    {"bench", "Time each lesson's versions on a GPU", command_bench},
    {"calibrate", "Measure a GPU, so that times can be predicted for it", command_calibrate},
    {"doctor", "Test the tools, the simulator and the GPU", command_doctor},
    {"editor", "Tell clangd how the lessons' files are compiled", command_editor},
    {"new", "Start an exercise of your own", command_new},
    {"try", "Test an exercise's solution and starter at many seeds", command_try},
    {"init", "Make a workspace with pages and starters", command_init},
    {"export", "Write the bundle for a classroom platform", command_export},
    {"grade", "Grade a class", command_grade},
};

static void print_help(FILE *out)
{
    fprintf(
        out,
        "Usage: warpup COMMAND [OPTION...]\n\nLearn to port C to CUDA, with or without a GPU.\n\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  %-9s %s\n", commands[i].name, commands[i].summary);
    fprintf(out, "\nEvery command has --help.\n");
}

static exit_status dispatch(cli *c, const char *name, char **words)
{
    string_list names = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i].name) == 0)
            return commands[i].run(c, words);
        LIST_ADD(&c->memory, &names, commands[i].name);
    }
    const char *nearest = spelling_nearest(name, &names);
    if (spelling_distance(name, nearest) <= 2)
        cli_exit(STATUS_USAGE, "there is no command '%s'. Did you mean %s?", name, nearest);
    cli_exit(STATUS_USAGE, "there is no command '%s'. See warpup --help.", name);
}

/* The pages say `warpup`, so messages do too, wherever typing that starts this very program. */
static bool is_on_path(pool *p, const char *self)
{
    string_list folders = pool_split(p, getenv("PATH") ? getenv("PATH") : "", ":");
    for (size_t i = 0; self && i < folders.count; i++) {
        const char *found = path_resolve(p, pool_format(p, "%s/warpup", folders.items[i]));
        if (found && file_exists(found))
            return strcmp(found, self) == 0;
    }
    return false;
}

int main(int argc, char **argv)
{
    bool wants_help = argc > 1 && (strcmp(argv[1], "help") == 0 || strcmp(argv[1], "--help") == 0 ||
                                   strcmp(argv[1], "-h") == 0);
    if (argc < 2 || (wants_help && argc == 2)) {
        print_help(wants_help ? stdout : stderr);
        return wants_help ? STATUS_OK : STATUS_USAGE;
    }

    if (strcmp(argv[1], "--version") == 0)
        return puts("warpup " WARPUP_VERSION) < 0 ? STATUS_BROKEN : STATUS_OK;

    // A command reports trouble only when it needs the set-up, so --help and doctor always work.
    cli c = {0};
    c.trouble = setup_locate(&c.memory, &c.site);
    if (strcmp(argv[1], "exec") == 0) // Its command keeps the user's limits, and needs no cache.
        return (int)command_exec(&c, argv + 2);
    if (!c.trouble)
        c.trouble = setup_prepare(&c.memory, &c.site);
    c.command = is_on_path(&c.memory, c.site.self) ? "warpup" : argv[0];
    c.report = (report_context){&c.memory, &c.site, &c.lessons, .command = c.command};
    if (!c.trouble)
        c.trouble = course_load(&c.memory, c.site.root, &c.lessons);
    int hold = c.trouble ? -1 : eviction_hold_off(&c.memory, &c.site);
    cli_take_workspace_variants(&c, argv[1]);

    exit_status status = wants_help ? dispatch(&c, argv[2], (char *[]){"--help", NULL})
                                    : dispatch(&c, argv[1], argv + 2);
    if (fflush(stdout) != 0 || ferror(stdout))
        cli_exit(STATUS_BROKEN, "cannot write the output: %s", strerror(errno));
    eviction_run(&c.memory, &c.site, hold); // Last, so that what the command needed is recent.
    pool_free(&c.memory);
    return (int)status;
}
