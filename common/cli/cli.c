#include "cli/cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "course/variant.h"
#include "workspace/editor.h"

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

void cli_refuse(const char *mistake)
{
    if (mistake)
        cli_exit(STATUS_USAGE, "%s", mistake);
}

void cli_give_up(const char *trouble)
{
    if (trouble)
        cli_exit(STATUS_BROKEN, "%s", trouble);
}

void cli_require_setup(const cli *c)
{
    cli_give_up(c->trouble);
}

const assignment *cli_assignment(cli *c)
{
    // It outlives the pool of the caller, which `watch` empties after each round.
    static pool memory;
    static assignment rules;
    static bool is_loaded;
    if (!is_loaded) {
        cli_require_setup(c);
        cli_refuse(assignment_load(&memory, &c->lessons, c->site.assignment_file, &rules));
        is_loaded = true;
    }
    return &rules;
}

exercise_list cli_exercises(cli *c)
{
    return workspace_exercises(&c->memory, cli_assignment(c), c->site.workspace);
}

assignment cli_rules(cli *c, const char *file, const char *ids)
{
    assignment rules;
    if (file)
        cli_refuse(assignment_load(&c->memory, &c->lessons, file, &rules));
    else
        rules = *cli_assignment(c);
    // A workspace that names no lessons sets those that it holds, and grading needs them named.
    if (!file && cli_exercises(c).count < rules.exercises.count) {
        rules.exercises = cli_exercises(c);
        for (size_t i = 0; i < rules.exercises.count; i++)
            LIST_ADD(&c->memory, &rules.lessons, rules.exercises.items[i]->id);
    }
    cli_refuse(assignment_set_lessons(&c->memory, &c->lessons, ids, &rules));
    return rules;
}

/* Exits if the workspace's assignment gives variants of those chosen, and it has nobody's. */
static void require_variants(cli *c, const exercise_list *chosen)
{
    const setup *s = &c->site;
    for (size_t i = 0; cli_assignment(c)->variants.is_on && i < chosen->count; i++)
        if (chosen->items[i]->choices.count && !chosen->items[i]->holder)
            cli_exit(STATUS_USAGE,
                     "each student has a variant of %s, and this workspace is nobody's yet.\nWith "
                     "the name that your teacher told you to use, run: %s init %s --student NAME",
                     chosen->items[i]->id, c->command,
                     strcmp(s->workspace, s->here) == 0
                         ? "."
                         : escaped(&c->memory, escape_shell, s->workspace));
}

void cli_require_workspace(cli *c, const exercise_list *chosen)
{
    cli_refuse(workspace_confirm(&c->memory, &c->site, cli_assignment(c), chosen));
    if (chosen)
        require_variants(c, chosen);
    // A clone that is built elsewhere gets no folder for this. Only an editor would miss the file.
    if (c->site.assignment_file || path_is_inside(c->site.build, c->site.workspace))
        editor_write_commands(&c->memory, &c->site);
}

string_list cli_plain_ids(cli *c, const string_list *ids)
{
    cli_require_setup(c);
    string_list plain = {0};
    for (size_t i = 0; i < ids->count; i++)
        LIST_ADD(&c->memory, &plain,
                 workspace_id_of_path(&c->memory, &c->site, &c->lessons, ids->items[i]));
    return plain;
}

exercise_list cli_select(cli *c, const string_list *ids)
{
    if (ids->count == 0)
        return cli_exercises(c);
    string_list plain_ids = cli_plain_ids(c, ids);
    exercise_list chosen;
    cli_refuse(course_select(&c->memory, &c->lessons, &plain_ids, &chosen));
    return chosen;
}

const exercise *cli_select_one(cli *c, const char *command, const string_list *ids)
{
    if (ids->count > 1)
        cli_exit(STATUS_USAGE, "%s takes one exercise, not %zu IDs", command, ids->count);
    exercise_list chosen = cli_select(c, ids);
    if (ids->count == 1 && chosen.count == 1)
        return chosen.items[0];
    const exercise *x = progress_first_unfinished(&c->memory, &c->site, &chosen);
    if (!x)
        cli_exit(STATUS_USAGE, "every exercise%s has passed, so name one, as in: warpup %s %s",
                 ids->count ? " of that lesson" : "", command,
                 chosen.count ? chosen.items[0]->id : "ID");
    return x;
}

const exercise *cli_select_own(cli *c, const char *command, const string_list *ids)
{
    const exercise *x = cli_select_one(c, command, ids);
    cli_require_workspace(c, &(exercise_list){&x, 1});
    return x;
}

const char *cli_own_path(cli *c, const exercise *x)
{
    return answer_path(&c->memory, &c->site, FROM_STUDENT, x);
}

const char *cli_read_course_file(cli *c, const char *path, size_t *size_bytes)
{
    const char *contents = file_read(&c->memory, path, ANSWER_LIMIT_BYTES, size_bytes);
    if (!contents)
        cli_exit(STATUS_BROKEN, "cannot read %s: %s", path, strerror(errno));
    return contents;
}

void cli_warn_of_other_variant(cli *c, const verdict *v)
{
    pool *p = &c->memory;
    const exercise *x = v->subject;
    const char *path = v->file.path;
    cli_warn(x->id, variant_mismatch(p, x, path));
    // A port often begins with the original pasted over the starter.
    if (x->holder && c->site.assignment_file && strcmp(path, cli_own_path(c, x)) == 0 &&
        file_exists(path) && !variant_label_of(p, path).name)
        cli_warn(
            x->id,
            pool_format(p, "%s has lost the line that says whose it is. Put it back:\n%s", x->file,
                        variant_label_line(p, x, (variant_label){x->holder, x->variant_code})));
}

verdict cli_check_own_file(cli *c, const exercise *x)
{
    require_variants(c, &(exercise_list){&x, 1});
    check_options how = CLI_OWN_FILES;
    how.rules = cli_assignment(c);
    verdict v = check_exercise(&c->memory, &c->site, x, &how);
    cli_record_progress(c, &v);
    cli_warn_of_other_variant(c, &v);
    return v;
}

const char *cli_scratch_folder(cli *c)
{
    const char *scratch = setup_scratch_folder(&c->memory, &c->site);
    cli_give_up(scratch ? NULL : setup_cache_trouble(&c->memory, &c->site));
    return scratch;
}

void cli_print_debrief_path(cli *c, const exercise *x)
{
    const char *debrief = workspace_debrief(&c->memory, &c->site, x);
    if (debrief)
        terminal_print(stdout, STYLE_PLAIN, "  Debrief: %s\n", path_from(debrief, c->site.here));
}

void cli_print_picture_path(const char *path)
{
    terminal_print(stdout, STYLE_PLAIN,
                   path ? "The picture is in %s.\n" : "Add --out picture.svg to draw it.\n", path);
}

void cli_warn(const char *consequence, const char *trouble)
{
    if (trouble)
        terminal_print(stderr, STYLE_PLAIN, "warpup: %s: %s\n", consequence, trouble);
}

void cli_record_progress(cli *c, const verdict *v)
{
    cli_warn("progress was not saved", progress_record(&c->memory, &c->site, v));
}

void cli_print_progress(cli *c)
{
    const exercise_list set = cli_exercises(c), *all = &set;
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
