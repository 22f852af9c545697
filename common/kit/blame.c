/* Finds the element of a result that a failure is about. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "kit/words.h"

void blame_words(trial *t, const void *wrong, size_t word_bytes, size_t word_count)
{
    size_t size_bytes = word_bytes * word_count;
    if (size_bytes > ELEMENT_LIMIT_BYTES)
        return;
    uint64_t number = 0;
    for (const record *r = t->results->items; r < t->results->items + t->results->count; r++) {
        if (r->kind != RECORD_RESULT && r->kind != RECORD_ECHO)
            continue;
        number++;
        size_t offset = (uintptr_t)wrong - (uintptr_t)r->bytes;
        if (!size_bytes || offset >= r->size_bytes || size_bytes > r->size_bytes - offset)
            continue;
        t->blamed = (wrong_element){
            number, r->size_bytes, offset, (uint32_t)word_bytes, (uint32_t)word_count, {0}};
        memcpy(t->blamed.value, wrong, size_bytes);
    }
}

/* Eight bytes may be two floats, and a double is found as its two halves. */
static void blame_element(trial *t, const void *wrong, size_t size_bytes)
{
    size_t word_bytes = (size_bytes | (uintptr_t)wrong) % 4 ? 1 : 4;
    blame_words(t, wrong, word_bytes, size_bytes / word_bytes);
}

void trial_blame(trial *t, const void *wrong, size_t size_bytes)
{
    if (!t->failure.length)
        blame_element(t, wrong, size_bytes);
}

/* Returns the index that follows the name at `at`, 0 for a result of one element, or else -1. */
static long index_named(const char *line, const char *at, const input_array *result)
{
    size_t length = strlen(result->name);
    if (!length || (at > line && text_is_in_name(at[-1])) || !text_starts_with(at, result->name) ||
        text_is_in_name(at[length]))
        return -1;
    if (at[length] != '[' || !isdigit((unsigned char)at[length + 1]))
        return result->count == 1 ? 0 : -1;
    char *end;
    long index = strtol(at + length + 1, &end, 10);
    return *end == ']' && end[1] != '[' && (size_t)index < result->count ? index : -1;
}

void blame_from_message(trial *t)
{
    const char *line = text_string(&t->failure);
    for (const char *at = line; *at && *at != '\n' && !t->blamed.result_number; at++)
        for (size_t i = t->read_result_count; i-- > 0;) {
            const input_array *result = &t->read_results[i];
            long index = index_named(line, at, result);
            if (index < 0)
                continue;
            const record *r = records_find(t->results, RECORD_RESULT, t->index, result->name);
            if (((size_t)index + 1) * result->element_bytes <= r->size_bytes)
                blame_element(t, (const char *)r->bytes + (size_t)index * result->element_bytes,
                              result->element_bytes);
            return;
        }
}
