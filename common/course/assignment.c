#include "course/assignment.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/files.h"

enum { FORMAT_VERSION = 1, FILE_LIMIT_BYTES = 1 << 16, NUMBER_LIMIT = 10000 };

static const assignment defaults = {.default_points = 10, .weights = {0, 5, 3, 2}};

static const ini_key edition_key = {"edition", INI_NUMBER, offsetof(assignment, edition), 1,
                                    NEWEST_EDITION};

static const struct {
    const char *name, *meaning;
} parts[PART_COUNT] = {{"device", "kernels did the work"},
                       {"results", "right results on every case"},
                       {"clean", "no findings"},
                       {"budget", "within budget"}};

typedef struct {
    pool *memory;
    const course *lessons;
    assignment *made;
    const char *section;
    string_list seen; // "section/key" of each setting so far.
} reader;

const char *credit_part_name(credit_part part)
{
    return parts[part].name;
}

static exercise_points *special_for(const assignment *a, const exercise *x)
{
    for (size_t i = 0; i < a->special_count; i++)
        if (a->special[i].subject == x)
            return &a->special[i];
    return NULL;
}

int assignment_points(const assignment *a, const exercise *x)
{
    a = a ? a : &defaults;
    const exercise_points *own = special_for(a, x);
    return own ? own->points : a->default_points;
}

int assignment_weight(const assignment *a, credit_part part)
{
    return (a ? a : &defaults)->weights[part];
}

const char *assignment_set_lessons(pool *p, const course *c, const char *ids, assignment *a)
{
    if (!ids)
        return NULL;
    a->lessons = pool_split(p, ids, ", \t");
    if (a->lessons.count == 0)
        return "the list of lessons is empty. Name some, as in 03,05, or leave it out to set all.";
    return course_select(p, c, &a->lessons, &a->exercises);
}

static const char *read_number(pool *p, const ini_entry *e, int *number)
{
    size_t digit_count = strspn(e->value, "0123456789");
    long value = strtol(e->value, NULL, 10);
    if (digit_count == 0 || e->value[digit_count] || value > NUMBER_LIMIT)
        return pool_format(p, "%s takes a whole number from 0 to %d, not '%s'", e->key,
                           NUMBER_LIMIT, e->value);
    *number = (int)value;
    return NULL;
}

static const char *read_points(reader *r, const ini_entry *e)
{
    pool *p = r->memory;
    assignment *a = r->made;
    if (strcmp(e->key, "default") == 0)
        return read_number(p, e, &a->default_points);

    const char *id = e->key;
    exercise_list named = {0};
    int points = 0;
    const char *mistake = course_select(p, r->lessons, &(string_list){&id, 1}, &named);
    mistake = mistake ? mistake : read_number(p, e, &points);
    bool is_named = strchr(e->key, '/') != NULL;
    for (size_t i = 0; !mistake && i < named.count; i++) {
        exercise_points *own = special_for(a, named.items[i]);
        if (own && own->is_named == is_named)
            return pool_format(p, "the points of %s are set twice", e->key);
        if (!own || is_named)
            *(own ? own : POOL_PUSH(p, a->special, a->special_count)) =
                (exercise_points){named.items[i], points, is_named};
    }
    return mistake;
}

static const char *read_entry(reader *r, const ini_entry *e)
{
    pool *p = r->memory;
    if (!e->key) {
        r->section = e->value;
        if (strcmp(e->value, "points") == 0 || strcmp(e->value, "credit") == 0 ||
            strcmp(e->value, "names") == 0)
            return NULL;
        return pool_format(p, "the sections are [points], [credit] and [names], not [%s]",
                           e->value);
    }
    const char *place = pool_format(p, "%s/%s", r->section, e->key);
    if (list_find(&r->seen, place) >= 0)
        return pool_format(p, "%s is set twice", e->key);
    LIST_ADD(p, &r->seen, place);

    bool is_lessons = strcmp(e->key, "lessons") == 0, is_version = strcmp(e->key, "version") == 0;
    bool is_edition = strcmp(e->key, edition_key.name) == 0;
    if (strcmp(r->section, "names") == 0)
        return variant_rules_read_name(p, &r->made->variants, e);
    if (!*r->section && variant_rules_has_key(e->key))
        return variant_rules_read(p, &r->made->variants, e);
    if (*r->section && (is_lessons || is_version || is_edition || variant_rules_has_key(e->key)))
        return pool_format(p, "%s belongs above the first section", e->key);
    if (strcmp(r->section, "points") == 0)
        return read_points(r, e);
    for (int part = 0; *r->section && part < PART_COUNT; part++)
        if (strcmp(e->key, parts[part].name) == 0)
            return read_number(p, e, &r->made->weights[part]);
    if (*r->section)
        return pool_format(p, "[credit] has device, results, clean and budget, but no '%s'",
                           e->key);
    if (is_lessons)
        return assignment_set_lessons(p, r->lessons, e->value, r->made);
    if (is_edition)
        return ini_fill(p, &edition_key, r->made, e->value);
    if (!is_version)
        return pool_format(
            p,
            "only version, edition, lessons, variants and variant-secret stand above the "
            "first section, not '%s'",
            e->key);
    if (strcmp(e->value, pool_format(p, "%d", FORMAT_VERSION)) != 0)
        return pool_format(p, "this Warpup reads version %d, not '%s'", FORMAT_VERSION, e->value);
    return NULL;
}

/* No value here holds a #, as a manifest's hint may, so a comment can follow one. */
static const char *without_comments(pool *p, const char *contents)
{
    char *bare = pool_format(p, "%s", contents);
    for (char *mark = bare; (mark = strchr(mark, '#'));)
        memset(mark, ' ', strcspn(mark, "\r\n"));
    return bare;
}

const char *assignment_parse(pool *p, const course *c, const char *path, const char *contents,
                             assignment *a)
{
    *a = defaults;
    ini file = ini_parse(p, without_comments(p, contents));
    a->edition = file.entry_count ? 1 : NEWEST_EDITION;
    reader r = {p, c, a, .section = ""};
    for (size_t i = 0; i < file.entry_count; i++) {
        const char *mistake = read_entry(&r, &file.entries[i]);
        if (mistake)
            return pool_format(p, "%s:%d: %s", path, file.entries[i].line, mistake);
    }
    if (file.bad_line)
        return pool_format(p, "%s:%d: expected 'key = value' or '[section]', with no indent", path,
                           file.bad_line);
    if (variant_rules_flaw(&a->variants))
        return pool_format(p, "%s: %s", path, variant_rules_flaw(&a->variants));
    // A file that a failed save or a stray redirection emptied must not set the whole course.
    if (path && file.entry_count == 0)
        return pool_format(p,
                           "%s sets nothing. Name the lessons, as in 'lessons = 03, 05'. For the "
                           "whole course, write 'edition = %d'.",
                           path, NEWEST_EDITION);
    if (a->variants.is_on && list_find(&r.seen, "/edition") < 0)
        a->edition = 2; // The first with variants.
    if (!a->lessons.count)
        a->exercises = course_up_to_edition(p, &c->exercises, a->edition);
    return NULL;
}

/* In a workspace with a teacher's lesson 11, `lessons = 11` must not come to mean the course's. */
static const char *confirm_numbers(pool *p, const course *c, const char *path, const assignment *a)
{
    string_list held = folder_list(p, pool_format(p, "%s/lessons", path_folder(p, path)));
    for (const char **id = a->lessons.items; id && *id; id++) {
        exercise_list named;
        course_select(p, c, &(string_list){id, 1}, &named);
        const lesson *l = named.items[0]->parent;
        if (l->edition == 1 || text_starts_with(*id, l->name) || list_find(&held, l->name) >= 0)
            continue;
        for (size_t i = 0; i < held.count; i++)
            if (lesson_number_in(held.items[i]) == lesson_number_in(*id))
                return pool_format(p, "%s: '%s' is of the lesson %s, which this course lacks", path,
                                   *id, held.items[i]);
    }
    return NULL;
}

const char *assignment_load(pool *p, const course *c, const char *path, assignment *a)
{
    size_t size_bytes = 0;
    const char *contents = path ? file_read(p, path, FILE_LIMIT_BYTES, &size_bytes) : "";
    if (!contents && errno == EFBIG)
        return pool_format(p, "%s is larger than 64 KiB, the limit for an assignment", path);
    if (!contents)
        return pool_format(p, "cannot read %s: %s", path, strerror(errno));
    if (strlen(contents) != size_bytes)
        return pool_format(p, "%s is UTF-16, or not text at all. Save it as UTF-8.", path);
    const char *mistake = assignment_parse(p, c, path, contents, a);
    return mistake || !path ? mistake : confirm_numbers(p, c, path, a);
}

const char *assignment_lessons_line(pool *p, const exercise_list *set)
{
    text out = {0};
    for (size_t i = 0; i < set->count;) {
        const lesson *l = set->items[i]->parent;
        size_t last = i + l->exercise_count - 1;
        bool is_whole = last < set->count && set->items[last]->parent == l;
        text_printf(&out, "%s%s", i ? ", " : "lessons = ", is_whole ? l->name : set->items[i]->id);
        i += is_whole ? l->exercise_count : 1;
    }
    text_printf(&out, "\n");
    return pool_keep(p, text_take(&out));
}

const char *assignment_text(pool *p, const assignment *a)
{
    text out = {0};
    text_printf(&out, "version = %d\n", FORMAT_VERSION);
    int edition = 1;
    for (size_t i = 0; i < a->exercises.count; i++)
        edition = MAX(edition, a->exercises.items[i]->parent->edition);
    if (edition > 1)
        text_printf(&out, "edition = %d\n", edition);
    if (a->lessons.count)
        text_printf(&out, "%s", assignment_lessons_line(p, &a->exercises));
    text_printf(&out, "%s%s", variant_rules_top(p, &a->variants),
                variant_rules_names(p, &a->variants));
    text_printf(&out,
                "\n# For each exercise. A lesson or an exercise can have its own: 03 = 20\n"
                "[points]\ndefault = %d\n",
                a->default_points);
    for (size_t i = 0; i < a->exercises.count; i++) {
        const exercise *x = a->exercises.items[i];
        if (assignment_points(a, x) != a->default_points)
            text_printf(&out, "%s = %d\n", x->id, assignment_points(a, x));
    }
    text_printf(&out,
                "\n# Weights for partial credit. A part counts once all above it have passed,\n"
                "# and not if the starter passes it too.\n[credit]\n");
    for (int part = 0; part < PART_COUNT; part++)
        text_printf(&out, "# %s\n%s = %d\n", parts[part].meaning, parts[part].name,
                    a->weights[part]);
    return pool_keep(p, text_take(&out));
}
