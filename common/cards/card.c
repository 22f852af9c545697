#include "cards/card.h"

#include <errno.h>
#include <locale.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/files.h"
#include "base/ini.h"

enum { FILE_LIMIT_BYTES = 1 << 16 };
#define LEAST_VALUE 1e-6
#define MOST_VALUE 1e7

/* They are built in, since a confined program can open no file. */
#define EMBED(name)                                                            \
    __asm__(".pushsection .rodata\n.hidden card_" #name "\ncard_" #name        \
            ": .incbin \"common/cards/" #name ".ini\"\n.byte 0\n.popsection"); \
    extern const char card_##name[] __attribute__((visibility("hidden")))
EMBED(h100);
EMBED(h200);

static const struct {
    const char *name, *contents;
} shipped[] = {{"h100", card_h100}, {"h200", card_h200}};

#define CONSTANT_KEY(name) {#name, offsetof(card, name)},
#define SPEED_KEY(name, member) \
    {#name "_" #member, offsetof(card, instructions[INSTRUCTION_##name].member)},
#define SIMPLE_KEYS(name) SPEED_KEY(name, latency) SPEED_KEY(name, cycles)
#define COMPOUND_KEYS(name) SIMPLE_KEYS(name) SPEED_KEY(name, slots)

static const struct {
    const char *name;
    size_t offset;
} keys[] = {CARD_CONSTANTS(CONSTANT_KEY) CARD_HOST_CONSTANTS(CONSTANT_KEY)
                CARD_SIMPLE_INSTRUCTIONS(SIMPLE_KEYS) CARD_COMPOUND_INSTRUCTIONS(COMPOUND_KEYS)};

/* The program that the simulator is part of may have set a locale with decimal commas. */
static bool read_number(const char *digits, double *number)
{
    char *end;
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    *number = strtod_l(digits, &end, plain);
    freelocale(plain);
    return !*end && *number >= LEAST_VALUE && *number <= MOST_VALUE;
}

static const char *read_entry(pool *p, const ini_entry *e, card *out)
{
    if (strcasecmp(e->key, "name") == 0) {
        out->name = e->value;
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        double *member = (double *)((char *)out + keys[i].offset);
        if (strcasecmp(e->key, keys[i].name) != 0)
            continue;
        if (*member != 0)
            return pool_format(p, "'%s' is given twice", e->key);
        return read_number(e->value, member)
                   ? NULL
                   : pool_format(p, "'%s' takes a number from %g to %g, not '%s'", e->key,
                                 LEAST_VALUE, MOST_VALUE, e->value);
    }
    return pool_format(p, "a card has no constant '%s'", e->key);
}

const char *card_parse(pool *p, const char *path, const char *contents, card *out)
{
    ini file;
    const char *mistake = ini_parse_manifest(p, path, contents, &file);
    *out = (card){.name = path};
    for (size_t i = 1; i < file.entry_count && !mistake; i++) {
        const ini_entry *e = &file.entries[i];
        mistake = e->key ? read_entry(p, e, out) : NULL;
        mistake = mistake ? pool_format(p, "%s:%d: %s", path, e->line, mistake) : NULL;
    }
    for (size_t i = 0; i < COUNT_OF(keys) && !mistake; i++)
        if (*(double *)((char *)out + keys[i].offset) == 0)
            mistake = pool_format(p, "%s lacks '%s'. warpup calibrate writes a whole card file.",
                                  path, keys[i].name);
    if (!mistake && (out->processors < 1 || out->overlap < 1 || out->atomic_slice_bytes < 1))
        mistake = pool_format(p, "%s: processors, atomic_slice_bytes and overlap must be 1 or more",
                              path);
    for (int kind = 0; kind < INSTRUCTION_KIND_COUNT; kind++)
        if (out->instructions[kind].slots == 0)
            out->instructions[kind].slots = 1;
    return mistake;
}

static const char *shipped_contents(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(shipped); i++)
        if (strcasecmp(name, shipped[i].name) == 0)
            return shipped[i].contents;
    return NULL;
}

bool card_is_shipped(const char *name)
{
    return shipped_contents(name) != NULL;
}

const char *card_load(pool *p, const char *name, card *out)
{
    const char *contents = shipped_contents(name);
    contents = contents ? contents : file_read(p, name, FILE_LIMIT_BYTES, NULL);
    if (!contents)
        return pool_format(p, "the card '%s' is not h100 or h200, nor a file that can be read: %s",
                           name, strerror(errno));
    return card_parse(p, name, contents, out);
}
