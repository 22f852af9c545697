#include "judge/reference.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/ini.h"

#define LAST_SECTION "end" // A file that was cut short must not give lower limits.

enum { RECORD_LIMIT_BYTES = 1 << 24 };

static counters *add_span(pool *p, reference *r, const char *name)
{
    size_t count = r->spans.count;
    LIST_ADD(p, &r->spans, pool_format(p, "%s", name));
    return POOL_PUSH(p, r->spent, count);
}

const char *reference_why_unsound(pool *p, const sim_report *report)
{
    for (const sim_span *span = report->spans; span < report->spans + report->span_count; span++)
        for (size_t i = 0; i < span->kernel_count; i++)
            if (!span->kernels[i].time.registers)
                return pool_format(
                    p,
                    "ptxas did not tell the registers of %s, and a budget depends on them\n"
                    "It is looked for at cuda/real-ptxas in Warpup's build folder. Build or "
                    "install Warpup again.",
                    span->kernels[i].name);
    return NULL;
}

const char *reference_take(pool *p, const sim_report *report, reference *r)
{
    *r = (reference){0};
    for (const sim_span *span = report->spans; span < report->spans + report->span_count; span++) {
        // A part that runs several times in a case is held to the costliest of them.
        int known = list_find(&r->spans, span->name);
        counters *most = known < 0 ? add_span(p, r, span->name) : &r->spent[known];
        for (counter_id id = 0; id < COUNTER_COUNT; id++)
            most->of[id] = span->spent.of[id] > most->of[id] ? span->spent.of[id] : most->of[id];
    }
    return reference_why_unsound(p, report);
}

const counters *reference_spent(const reference *r, const char *span)
{
    int index = r ? list_find(&r->spans, span) : -1;
    return index < 0 ? NULL : &r->spent[index];
}

const char *reference_why_not(pool *p, const reference *r, const char *span)
{
    return pool_format(p, "a budget is a ratio to the reference solution, but %s",
                       r->trouble ? r->trouble
                                  : pool_format(p, "that has no case and part %s", span));
}

const char *reference_record_path(pool *p, const exercise *x)
{
    return pool_format(p, "%s/harness/%s.reference", x->parent->folder, x->name);
}

const char *reference_text(pool *p, const reference *r)
{
    text t = {0};
    text_printf(&t, "version = 1\n# What the reference solution spends. Warpup wrote this.\n");
    for (size_t i = 0; i < r->spans.count; i++) {
        text_printf(&t, "[%s]\n", r->spans.items[i]);
        for (counter_id id = 0; id < COUNTER_COUNT; id++)
            if (r->spent[i].of[id])
                text_printf(&t, "%s = %llu\n", counter_name(id),
                            (unsigned long long)r->spent[i].of[id]);
    }
    text_printf(&t, "[" LAST_SECTION "]\n");
    return pool_keep(p, text_take(&t));
}

bool reference_save(pool *p, const reference *r, const char *path)
{
    const char *contents = reference_text(p, r);
    return file_replace(path, contents, strlen(contents));
}

const char *reference_load(pool *p, const char *path, reference *r)
{
    const char *contents = file_read(p, path, RECORD_LIMIT_BYTES, NULL);
    if (!contents)
        return pool_format(p, "there is none, and %s cannot be read: %s", path, strerror(errno));
    ini file;
    const char *refusal = ini_parse_manifest(p, path, contents, &file);
    if (refusal)
        return refusal;
    const ini_entry *last = &file.entries[file.entry_count - 1];
    if (last->key || strcmp(last->value, LAST_SECTION) != 0)
        return pool_format(p, "%s is cut short", path);
    reference read = {0};
    counters *spent = NULL;
    for (const ini_entry *entry = file.entries + 1; entry < last; entry++) {
        counter_id id;
        char *end;
        uint64_t amount = strtoull(entry->value, &end, 10);
        if (!entry->key)
            spent = add_span(p, &read, entry->value);
        else if (spent && counter_from_name(entry->key, &id) && end != entry->value && !*end)
            spent->of[id] = amount;
        else
            return pool_format(p, "%s:%d is no counter with its amount", path, entry->line);
    }
    *r = read;
    return NULL;
}
