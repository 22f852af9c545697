#include "bench/spec.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"

enum { MANIFEST_LIMIT_BYTES = 1 << 18, DEFAULT_SMALL_SIZE = 4096 };

const char *const version_role_names[] = {"original", "plain", "tuned", "peer", "other", "student"};
const char *const target_kind_names[] = {"speed", "time", "repeats"};

typedef struct {
    pool *memory;
    const lesson *parent;
    bench_list *list;
    size_t first;          // The index of this lesson's first benchmark.
    bench_spec *benchmark; // The one being read.
    version_spec *version; // The one being read, or NULL before the benchmark's first.
    size_t key_count;      // So far in this section.
} reader;

static const ini_key benchmark_keys[] = {
    {"title", INI_TEXT, .offset = offsetof(bench_spec, title)},
    {"unit", INI_TEXT, .offset = offsetof(bench_spec, unit)},
    {"file", INI_TEXT, .offset = offsetof(bench_spec, file)},
    {"size", INI_NUMBER, offsetof(bench_spec, size), 1, INT_MAX},
    {"predicted-size", INI_NUMBER, offsetof(bench_spec, predicted_size), 1, INT_MAX},
    {"small-size", INI_NUMBER, offsetof(bench_spec, small_size), 1, INT_MAX},
    {"device-bytes", INI_NUMBER, offsetof(bench_spec, device_bytes), 1, INT_MAX},
    {"host-bytes", INI_NUMBER, offsetof(bench_spec, host_bytes), 1, INT_MAX},
    {"compare-bits", INI_FLAG, .offset = offsetof(bench_spec, compares_bits)},
    {"link", INI_WORDS, .offset = offsetof(bench_spec, links)},
    {0}};

static const ini_key version_keys[] = {
    {"title", INI_TEXT, .offset = offsetof(version_spec, title)},
    {"entry", INI_TEXT, .offset = offsetof(version_spec, entry)},
    {"link", INI_WORDS, .offset = offsetof(version_spec, links)},
    {"library", INI_TEXT, .offset = offsetof(version_spec, library)},
    {"largest", INI_NUMBER, offsetof(version_spec, largest), 1, INT_MAX},
    {"on-host", INI_FLAG, .offset = offsetof(version_spec, on_host)},
    {"rdc", INI_FLAG, .offset = offsetof(version_spec, needs_rdc)},
    {"gpu-only", INI_FLAG, .offset = offsetof(version_spec, needs_gpu)},
    {"yours", INI_FLAG, .offset = offsetof(version_spec, has_student_row)},
    {0}};

static const bench_spec *find_benchmark(const reader *r, const char *name)
{
    for (size_t i = r->first; i < r->list->count; i++)
        if (strcmp(r->list->items[i].name, name) == 0)
            return &r->list->items[i];
    return NULL;
}

static const version_spec *find_version(const bench_spec *b, const char *name)
{
    for (size_t i = 0; i < b->version_count; i++)
        if (strcmp(b->versions[i].name, name) == 0)
            return &b->versions[i];
    return NULL;
}

/* The value is a name, and may go on with a colon and the versions to keep. Like all that read a
 * line, this returns NULL or what is wrong with it. */
static const char *copy_benchmark(reader *r, const char *value)
{
    pool *p = r->memory;
    bench_spec *b = r->benchmark;
    string_list names = pool_split(p, value, ": ,");
    const bench_spec *model = names.count ? find_benchmark(r, names.items[0]) : NULL;
    if (!model || model == b || r->key_count > 1)
        return "'like' comes first in its section, and names an earlier benchmark";
    bench_spec copy = *model;
    copy.name = b->name;
    copy.id = b->id;
    copy.links = (string_list){0};
    copy.versions = NULL;
    copy.targets = NULL;
    copy.version_count = copy.target_count = 0;
    list_add_all(p, &copy.links, model->links.items);
    for (size_t i = 1; i < names.count; i++) {
        const version_spec *kept = find_version(model, names.items[i]);
        if (!kept || find_version(&copy, kept->name))
            return pool_format(p, "'%s' is no version of '%s', or is named twice", names.items[i],
                               model->name);
        *POOL_PUSH(p, copy.versions, copy.version_count) = *kept;
    }
    for (size_t i = 0; i < model->version_count && names.count == 1; i++)
        *POOL_PUSH(p, copy.versions, copy.version_count) = model->versions[i];
    for (size_t i = 0; i < model->target_count && names.count == 1; i++)
        *POOL_PUSH(p, copy.targets, copy.target_count) = model->targets[i];
    *b = copy;
    return NULL;
}

static const char *add_target(pool *p, bench_spec *b, const char *value)
{
    string_list words = pool_split(p, value, " ");
    const char *const *word = words.items;
    target_spec target = {.kind = TARGET_REPEATS};
    bool is_right = words.count == 2 && strcmp(word[0], "repeats") == 0;
    if (words.count == 6) {
        char *end;
        target.kind = strcmp(word[0], "time") == 0 ? TARGET_TIME : TARGET_SPEED;
        target.limit = strtod(word[3], &end);
        target.against = word[5];
        is_right = strcmp(word[0], target_kind_names[target.kind]) == 0 &&
                   strcmp(word[2], target.kind == TARGET_TIME ? "<=" : ">=") == 0 && !*end &&
                   target.limit > 0 && isfinite(target.limit) && strcmp(word[4], "*") == 0;
    }
    if (!is_right)
        return "a target is 'speed A >= NUMBER * B', 'time A <= NUMBER * B' or 'repeats A'";
    target.version = word[1];
    *POOL_PUSH(p, b->targets, b->target_count) = target;
    return NULL;
}

static const char *add_exercises(const reader *r, const char *value)
{
    string_list names = pool_split(r->memory, value, " ,");
    for (size_t i = 0; i < names.count; i++) {
        const exercise *x = lesson_exercise(r->parent, names.items[i]);
        if (!x)
            return pool_format(r->memory, "the lesson has no exercise '%s'", names.items[i]);
        *POOL_PUSH(r->memory, r->version->uses.items, r->version->uses.count) = x;
    }
    return NULL;
}

static const char *read_key(reader *r, const char *key, const char *value)
{
    pool *p = r->memory;
    r->key_count++;
    if (!*value)
        return pool_format(p, "'%s' has no value", key);
    if (!r->benchmark)
        return pool_format(p, "'%s' belongs in a section", key);
    if (strcmp(key, "entry") == 0 && value[strspn(value, "abcdefghijklmnopqrstuvwxyz0123456789_")])
        return "an entry's name is made of a-z, 0-9 and _";
    for (const ini_key *k = r->version ? version_keys : benchmark_keys; k->name; k++)
        if (strcmp(key, k->name) == 0)
            return ini_fill(p, k, r->version ? (void *)r->version : r->benchmark, value);
    if (!r->version && strcmp(key, "like") == 0)
        return copy_benchmark(r, value);
    if (!r->version && strcmp(key, "target") == 0)
        return add_target(p, r->benchmark, value);
    if (r->version && strcmp(key, "role") == 0) {
        int role =
            list_find(&(string_list){(const char **)version_role_names, ROLE_STUDENT}, value);
        r->version->role = role < 0 ? ROLE_OTHER : (version_role)role;
        r->version->on_host |= role == ROLE_ORIGINAL;
        return role < 0 ? "a role is original, plain, tuned, peer or other" : NULL;
    }
    if (r->version && strcmp(key, "uses") == 0)
        return add_exercises(r, value);
    return pool_format(p, "a %s has no key '%s'", r->version ? "version" : "benchmark", key);
}

static const char *open_benchmark(reader *r, const char *name)
{
    pool *p = r->memory;
    if (find_benchmark(r, name))
        return pool_format(p, "there is already a benchmark '%s'", name);
    const char *cuda = pool_format(p, "%s.bench.cu", name);
    bool is_cuda = file_exists(pool_format(p, "%s/harness/%s", r->parent->folder, cuda));
    r->version = NULL;
    r->benchmark = POOL_PUSH(p, r->list->items, r->list->count);
    *r->benchmark = (bench_spec){r->parent, name, pool_format(p, "%s/%s", r->parent->name, name),
                                 .file = is_cuda ? cuda : pool_format(p, "%s.bench.c", name),
                                 .small_size = DEFAULT_SMALL_SIZE};
    return NULL;
}

static const char *open_section(reader *r, const char *heading)
{
    pool *p = r->memory;
    string_list words = pool_split(p, heading, " ");
    const char *kind = words.count == 2 && text_is_plain_name(words.items[1]) ? words.items[0] : "";
    r->key_count = 0;
    if (strcmp(kind, "benchmark") == 0)
        return open_benchmark(r, words.items[1]);
    if (strcmp(kind, "version") != 0 || !r->benchmark)
        return "a section is [benchmark NAME] or, after one, [version NAME], with a name of a-z, "
               "0-9 and -";
    const char *name = words.items[1];
    if (find_version(r->benchmark, name) || strcmp(name, "copy") == 0 ||
        text_starts_with(name, "your-"))
        return pool_format(p, "the name '%s' is taken", name);
    r->version = POOL_PUSH(p, r->benchmark->versions, r->benchmark->version_count);
    version_role role = strcmp(name, "plain") == 0   ? ROLE_PLAIN
                        : strcmp(name, "tuned") == 0 ? ROLE_TUNED
                                                     : ROLE_OTHER;
    *r->version = (version_spec){name, .entry = pool_replace(p, name, "-", "_"), .role = role,
                                 .has_student_row = true};
    return NULL;
}

static const char *complete(pool *p, bench_spec *b)
{
    if (!b->title || !b->unit || !b->size || !b->host_bytes || !b->version_count)
        return "needs title, unit, size, host-bytes and at least one version";
    for (version_spec *v = b->versions; v < b->versions + b->version_count; v++) {
        if (!v->title && strcmp(v->name, "c") == 0) {
            v->title = "C original";
            v->role = ROLE_ORIGINAL;
        }
        v->on_host = v->on_host || v->role == ROLE_ORIGINAL;
        if (!v->title)
            return pool_format(p, "needs a title for version '%s'", v->name);
        if (!v->on_host && !b->device_bytes)
            return pool_format(p, "needs device-bytes, since version '%s' is not on-host", v->name);
    }
    for (const target_spec *t = b->targets; t < b->targets + b->target_count; t++) {
        if (!find_version(b, t->version))
            return pool_format(p, "has a target for '%s', which is no version", t->version);
        if (t->against && strcmp(t->against, "copy") != 0 && !find_version(b, t->against))
            return pool_format(p, "has a target against '%s', which is no version", t->against);
        if (t->kind == TARGET_REPEATS && !b->compares_bits)
            return "needs compare-bits for its target";
    }
    return NULL;
}

static const char *manifest_path(pool *p, const lesson *l)
{
    return pool_format(p, "%s/harness/bench.ini", l->folder);
}

const char *bench_spec_parse(pool *p, const lesson *l, const char *contents, bench_list *list)
{
    const char *path = manifest_path(p, l);
    ini file;
    const char *refusal = ini_parse_manifest(p, path, contents, &file);
    if (refusal)
        return refusal;

    reader r = {p, l, list, .first = list->count};
    for (size_t i = 1; i < file.entry_count; i++) {
        const ini_entry *e = &file.entries[i];
        const char *mistake = e->key ? read_key(&r, e->key, e->value) : open_section(&r, e->value);
        if (mistake)
            return pool_format(p, "%s:%d: %s", path, e->line, mistake);
    }
    for (size_t i = r.first; i < list->count; i++) {
        const char *omission = complete(p, &list->items[i]);
        if (omission)
            return pool_format(p, "%s: benchmark '%s' %s", path, list->items[i].name, omission);
    }
    return NULL;
}

const char *bench_spec_load(pool *p, const lesson *l, bench_list *list)
{
    const char *path = manifest_path(p, l);
    const char *contents = file_read(p, path, MANIFEST_LIMIT_BYTES, NULL);
    if (contents)
        return bench_spec_parse(p, l, contents, list);
    return errno == ENOENT ? NULL : pool_format(p, "cannot read %s: %s", path, strerror(errno));
}
