#include "course/manifest.h"

#include <string.h>

#include "base/files.h"
#include "course/port.h"

enum { HINT_COUNT = 3 };

typedef enum { IN_TOP, IN_EXERCISE, IN_SHARED, IN_DEMO } section;

typedef struct {
    section now;
    string_list names;         // Of the exercises and the shared sections so far.
    declaration *declarations; // One for each of those.
    off_topic_rule *off_topic; // For every exercise.
    size_t off_topic_count;
} reader;

static const ini_key top_keys[] = {
    {"title", INI_TEXT_ONCE, .offset = offsetof(lesson, title)},
    {"topics", INI_WORDS, .offset = offsetof(lesson, topics)},
    {"edition", INI_NUMBER, offsetof(lesson, edition), 1, NEWEST_EDITION},
    {0}};

static const ini_key exercise_keys[] = {
    {"title", INI_TEXT_ONCE, .offset = offsetof(exercise, title)},
    {"file", INI_TEXT_ONCE, .offset = offsetof(exercise, file)},
    {"starter-fails", INI_TEXT_ONCE, .offset = offsetof(exercise, starter_fails)},
    {"optional", INI_FLAG, .offset = offsetof(exercise, is_optional)},
    {"link", INI_WORDS, .offset = offsetof(exercise, links)},
    {"rdc", INI_FLAG, .offset = offsetof(exercise, needs_rdc)},
    {"min-inputs-read", INI_NUMBER, offsetof(exercise, min_inputs_read), 0, 100},
    {"min-outputs-computed", INI_NUMBER, offsetof(exercise, min_outputs_computed), 0, 100},
    {"min-threads", INI_NUMBER, offsetof(exercise, min_threads), 0, 1000000},
    {"program", INI_TEXT_ONCE, .offset = offsetof(exercise, program)},
    {"output-file", INI_WORDS, .offset = offsetof(exercise, output_files)},
    {"max-host-work", INI_NUMBER, offsetof(exercise, max_host_work), 1, 100},
    {0}};

static const ini_key demo_keys[] = {
    {"uses", INI_WORDS, .offset = offsetof(lesson, demo.uses)},
    {"link", INI_WORDS, .offset = offsetof(lesson, demo.links)},
    {"about", INI_TEXT_ONCE, .offset = offsetof(lesson, demo.about)},
    {0}};

static bool is(const ini_entry *entry, const char *key)
{
    return strcmp(entry->key, key) == 0;
}

static const char *read_declaration_key(pool *p, const ini_entry *entry, reader *r)
{
    declaration *own = &r->declarations[r->names.count - 1];
    if (!is(entry, "like"))
        return declaration_add(p, own, entry);
    int model = list_find(&r->names, entry->value);
    if (model < 0 || &r->declarations[model] == own)
        return pool_format(p, "no exercise or [shared] section above is called '%s'", entry->value);
    if (own->clause_count)
        return "'like' comes once, and before what it adds to";
    declaration_inherit(p, own, &r->declarations[model]);
    return NULL;
}

static const char *read_kind(pool *p, const char *name, exercise *e)
{
    for (e->kind = 0; e->kind < EXERCISE_KIND_COUNT; e->kind++)
        if (strcmp(name, exercise_kind_name(e->kind)) == 0)
            return NULL;
    return pool_format(p, "'kind' is mend, write or port, not '%s'", name);
}

static const char *read_choice(pool *p, const ini_entry *entry, exercise *e)
{
    bool is_own = is(entry, "choice");
    if (e->choices.count && (!is_own || e->choices.owner != e->name))
        return "an exercise has choices of its own, or one 'choices-of'";
    e->choices.owner = e->name;
    if (is_own)
        return choices_add(p, &e->choices, entry->value);
    const exercise *model = lesson_exercise(e->parent, entry->value);
    if (!model || !model->choices.count)
        return pool_format(p, "no exercise above with choices is called '%s'", entry->value);
    e->choices = model->choices;
    return NULL;
}

static const char *read_exercise_key(pool *p, const ini_entry *entry, exercise *e, reader *r)
{
    static const ini_key advice = {"advice", INI_TEXT_ONCE, .offset = offsetof(budget, advice)};
    for (const ini_key *k = exercise_keys; k->name; k++)
        if (is(entry, k->name))
            return ini_fill(p, k, e, entry->value);
    if (is(entry, "kind"))
        return read_kind(p, entry->value, e);
    if (is(entry, "choice") || is(entry, "choices-of"))
        return read_choice(p, entry, e);
    if (is(entry, "budget"))
        return budget_parse(p, entry->value, POOL_PUSH(p, e->budgets, e->budget_count));
    if (is(entry, "off-topic"))
        return off_topic_parse(p, entry->value, POOL_PUSH(p, e->off_topic, e->off_topic_count));
    if (is(entry, "advice"))
        return e->budget_count
                   ? ini_fill(p, &advice, &e->budgets[e->budget_count - 1], entry->value)
                   : "'advice' must follow a budget";
    if (!is(entry, "hint"))
        return read_declaration_key(p, entry, r);
    LIST_ADD(p, &e->hints, entry->value);
    return NULL;
}

static const char *add_demo_option(pool *p, const char *value, demo_spec *demo)
{
    const char *help = strstr(value, ": ");
    string_list words =
        pool_split(p, pool_format(p, "%.*s", help ? (int)(help - value) : 0, value), " ");
    if (!help || words.count != 2 || !text_is_plain_name(words.items[0]))
        return "an option looks like: frames N: How many frames to run";
    *POOL_PUSH(p, demo->options, demo->option_count) =
        (demo_option_spec){words.items[0], words.items[1], help + 2};
    return NULL;
}

static const char *open_section(pool *p, const char *heading, lesson *l, reader *r)
{
    r->now = text_starts_with(heading, "exercise ") ? IN_EXERCISE
             : text_starts_with(heading, "shared ") ? IN_SHARED
                                                    : IN_DEMO;
    if (strcmp(heading, "demo") == 0)
        return NULL;
    const char *name = r->now == IN_DEMO ? "" : strchr(heading, ' ') + 1;
    if (!text_is_plain_name(name))
        return "a section is [demo], [exercise NAME] or [shared NAME], with a name of a-z, 0-9 and "
               "-";
    if (list_find(&r->names, name) >= 0)
        return pool_format(p, "there is already %s '%s'",
                           lesson_exercise(l, name) ? "an exercise" : "a section", name);
    LIST_ADD(p, &r->names, name);
    if (r->now == IN_SHARED)
        return NULL;
    exercise *e = POOL_PUSH(p, l->exercises, l->exercise_count);
    *e = (exercise){.parent = l,
                    .name = name,
                    .id = pool_format(p, "%s/%s", l->name, name),
                    .min_inputs_read = 90,
                    .min_outputs_computed = 90,
                    .min_threads = 16};
    for (size_t i = 0; i < r->off_topic_count; i++)
        *POOL_PUSH(p, e->off_topic, e->off_topic_count) = r->off_topic[i];
    return NULL;
}

static const char *read_entry(pool *p, const ini_entry *entry, lesson *l, reader *r)
{
    if (!entry->key)
        return open_section(p, entry->value, l, r);
    if (!*entry->value)
        return pool_format(p, "'%s' has no value", entry->key);
    if (r->now == IN_EXERCISE)
        return read_exercise_key(p, entry, &l->exercises[l->exercise_count - 1], r);
    if (r->now == IN_SHARED)
        return read_declaration_key(p, entry, r);
    for (const ini_key *k = r->now == IN_DEMO ? demo_keys : top_keys; k->name; k++)
        if (is(entry, k->name))
            return ini_fill(p, k, l, entry->value);
    if (r->now == IN_TOP && is(entry, "off-topic"))
        return off_topic_parse(p, entry->value, POOL_PUSH(p, r->off_topic, r->off_topic_count));
    if (r->now == IN_DEMO && is(entry, "option"))
        return add_demo_option(p, entry->value, &l->demo);
    return pool_format(p, "a %s has no key '%s'", r->now == IN_DEMO ? "demo" : "lesson",
                       entry->key);
}

static const char *find_omission(pool *p, const lesson *l)
{
    if (!l->title || l->exercise_count == 0)
        return "a lesson needs a title and at least one exercise";
    for (const exercise *e = l->exercises; e < l->exercises + l->exercise_count; e++) {
        if (!e->title || !e->starter_fails || e->hints.count != HINT_COUNT)
            return pool_format(p, "exercise '%s' needs title, starter-fails and three hints",
                               e->name);
        if (e->kind != EXERCISE_PORT &&
            (strchr(e->file, '/') || !(exercise_uses_device(e) || text_ends_with(e->file, ".c"))))
            return pool_format(p, "the file of exercise '%s' must be NAME.cu or NAME.c", e->name);
    }
    for (size_t i = 0; i < l->demo.uses.count; i++)
        if (!lesson_exercise(l, l->demo.uses.items[i]))
            return pool_format(p, "the demo uses '%s', which is no exercise",
                               l->demo.uses.items[i]);
    return NULL;
}

const char *manifest_parse(pool *p, const char *folder, const char *contents, lesson *l)
{
    *l = (lesson){.name = path_name(folder), .folder = folder, .manifest = contents, .edition = 1};
    l->number = pool_format(p, "%.*s", (int)strcspn(l->name, "-"), l->name);
    const char *path = pool_format(p, "%s/lesson.ini", folder);

    ini file;
    const char *refusal = ini_parse_manifest(p, path, contents, &file);
    if (refusal)
        return refusal;

    reader r = {IN_TOP, .declarations = pool_zeroed(p, file.entry_count, sizeof(declaration))};
    for (size_t i = 1; i < file.entry_count; i++) {
        const char *mistake = read_entry(p, &file.entries[i], l, &r);
        if (mistake)
            return pool_format(p, "%s:%d: %s", path, file.entries[i].line, mistake);
    }
    for (exercise *e = l->exercises; e != l->exercises + l->exercise_count; e++) {
        e->declared = r.declarations[list_find(&r.names, e->name)];
        const char *flaw = port_complete(p, e);
        e->file = e->file ? e->file : pool_format(p, "%s.cu", e->name);
        if (e->kind != EXERCISE_PORT && !flaw)
            flaw = declaration_complete(
                p, &e->declared,
                file_exists(pool_format(p, "%s/harness/%s.judge.c", folder, e->name)));
        if (flaw)
            return pool_format(p, "%s: exercise '%s': %s", path, e->name, flaw);
    }
    const char *omission = find_omission(p, l);
    return omission ? pool_format(p, "%s: %s", path, omission) : NULL;
}
