#include <string.h>

#include "cli/options.h"

static void print_json(cli *c, const exercise_list *chosen)
{
    json j = {0};
    json_open(&j, NULL, '{');
    json_open(&j, "exercises", '[');
    for (size_t i = 0; i < chosen->count; i++) {
        const exercise *e = chosen->items[i];
        const char *solution = workspace_solution(&c->memory, &c->site, e);
        json_open(&j, NULL, '{');
        json_string(&j, "id", e->id);
        json_string(&j, "title", e->title);
        json_string(&j, "file", pool_format(&c->memory, "lessons/%s/%s", e->parent->name, e->file));
        json_string(&j, "solution", solution ? path_from(solution, c->site.workspace) : NULL);
        json_string(&j, "page", pool_format(&c->memory, "lessons/%s.md", e->id));
        json_string(&j, "starter_fails", e->starter_fails);
        json_string(&j, "progress", progress_name(progress_of(&c->memory, &c->site, e)));
        json_bool(&j, "optional", e->is_optional);
        if (e->kind == EXERCISE_PORT)
            json_string(&j, "original",
                        pool_format(&c->memory, "lessons/%s/%s", e->parent->name, e->program));
        json_string(&j, "kind", exercise_kind_name(e->kind));
        json_bool(&j, "has_variants", e->choices.count > 0);
        json_close(&j, '}');
    }
    json_close(&j, ']');
    json_finish(&j, stdout);
}

static void print_text(cli *c, const exercise_list *chosen)
{
    static const style looks[] = {STYLE_DIM, STYLE_WARNING, STYLE_WARNING, STYLE_GOOD};
    size_t width = 0;
    for (size_t i = 0; i < chosen->count; i++)
        if (strlen(chosen->items[i]->id) > width)
            width = strlen(chosen->items[i]->id);
    for (size_t i = 0; i < chosen->count; i++) {
        const exercise *e = chosen->items[i];
        progress_state state = progress_of(&c->memory, &c->site, e);
        terminal_print(stdout, looks[state], "%-9s", progress_name(state));
        terminal_print(stdout, STYLE_PLAIN, "%-*s  %-5s  %s%s\n", (int)width, e->id,
                       exercise_kind_name(e->kind), e->title, e->is_optional ? " (optional)" : "");
    }
    printf("\n");
    if (c->site.is_installed && !c->site.assignment_file)
        printf("To work on them, make a workspace: warpup init FOLDER\n");
    else
        cli_print_progress(c);
}

exit_status command_list(cli *c, char **words)
{
    const char *format = NULL;
    const option options[] = {{"--format", "text|json", "How to print", .value = &format}, {0}};
    const syntax s = {
        "list", "[ID...] [OPTION...]",
        "Lists the exercises in order. Each is todo, started, passed, or changed since it passed.",
        .options = options};
    string_list ids = options_parse(c, &s, words);
    bool as_json = options_want_json(format);
    exercise_list chosen = cli_select(c, &ids);
    if (as_json)
        print_json(c, &chosen);
    else
        print_text(c, &chosen);
    return STATUS_OK;
}
