#include "sim/checks/footprint.h"

#include <string.h>

#include "sim/memory/region.h"

static void set_bits(uint8_t *bits, size_t start, size_t end)
{
    size_t first = start / 8, last = (end - 1) / 8;
    uint8_t head = (uint8_t)(UINT8_MAX << start % 8), tail = UINT8_MAX >> (7 - (end - 1) % 8);
    bits[first] |= first == last ? head & tail : head;
    if (first == last)
        return;
    memset(bits + first + 1, UINT8_MAX, last - first - 1);
    bits[last] |= tail;
}

static void make_bits(footprint *f, size_t allocation_bytes)
{
    f->bits_bytes = allocation_bytes / 8 + 1;
    f->bits = pages_require(f->bits_bytes);
    if (f->end)
        set_bits(f->bits, f->start, f->end);
}

void footprint_add_bits(footprint *f, size_t start, size_t end, size_t allocation_bytes)
{
    bool leaves_gap = f->end && (start > f->end || end < f->start);
    if (leaves_gap && !f->bits)
        make_bits(f, allocation_bytes);
    if (f->bits)
        set_bits(f->bits, start, end);
}

void footprint_add_all(footprint *f, const footprint *from, size_t allocation_bytes)
{
    if (!from->end)
        return;
    if (from->bits && !f->bits)
        make_bits(f, allocation_bytes);
    if (from->bits) {
        uint8_t *restrict to = f->bits;
        const uint8_t *restrict bits = from->bits;
        for (size_t i = from->start / 8, last = (from->end - 1) / 8; i <= last; i++)
            to[i] |= bits[i];
    }
    footprint_add(f, from->start, from->end, from->bits ? 0 : allocation_bytes);
}

bool footprint_holds(const footprint *f, size_t offset)
{
    return offset >= f->start && offset < f->end &&
           (!f->bits || f->bits[offset / 8] >> offset % 8 & 1);
}

bool footprint_holds_all(const footprint *f, size_t start, size_t end)
{
    for (size_t at = start; f->bits && at < end; at++) {
        if (!footprint_holds(f, at))
            return false;
        at |= f->bits[at / 8] == UINT8_MAX ? 7 : 0;
    }
    return start >= f->start && end <= f->end;
}

void footprint_finish(footprint *f)
{
    if (!footprint_holds_all(f, f->start, f->end))
        return;
    pages_release(f->bits, f->bits_bytes);
    f->bits = NULL;
    f->bits_bytes = 0;
}

bool footprints_meet(const footprint *a, const footprint *b, size_t *first)
{
    size_t end = a->end < b->end ? a->end : b->end;
    for (size_t at = a->start > b->start ? a->start : b->start; at < end; at++) {
        if (footprint_holds(a, at) && footprint_holds(b, at)) {
            *first = at;
            return true;
        }
        bool is_near =
            (a->bits ? a->bits[at / 8] : UINT8_MAX) & (b->bits ? b->bits[at / 8] : UINT8_MAX);
        at |= is_near ? 0 : 7;
    }
    return false;
}

bool footprint_covers(const footprint *outer, const footprint *inner)
{
    if (inner->start < outer->start || inner->end > outer->end)
        return false;
    size_t first = inner->start / 8, count = (inner->end - 1) / 8 - first + 1;
    return !outer->bits ||
           (inner->bits && memcmp(outer->bits + first, inner->bits + first, count) == 0);
}

void footprint_free(footprint *f)
{
    pages_release(f->bits, f->bits_bytes);
    *f = (footprint){0};
}
