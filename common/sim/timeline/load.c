#include "sim/timeline/load.h"

#include <stdbool.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"

/* About a thousand launches, each with its gap, which is also what a card's queue holds. */
enum { MOST_STEPS = 2048 };
#define NEGLIGIBLE 1e-6

/* It lasts until the next begins. The last is empty, and lasts for ever. */
typedef struct load_step {
    double start_ns, taken[PART_COUNT];
} step;

/* Returns the index of a step that begins at that time. */
static size_t split_at(load_history *l, double ns)
{
    size_t at = l->count - 1;
    while (l->steps[at].start_ns > ns)
        at--;
    if (l->steps[at].start_ns == ns)
        return at;
    memmove(&l->steps[at + 1], &l->steps[at], (l->count++ - at) * sizeof(step));
    l->steps[at + 1].start_ns = ns;
    return at + 1;
}

static void make_room(load_history *l)
{
    if (!l->steps) {
        l->steps = alloc_zeroed(MOST_STEPS + 2, sizeof(step));
        l->count = 1;
    }
    if (l->count < MOST_STEPS)
        return;
    l->count -= MOST_STEPS / 4;
    memmove(l->steps, l->steps + MOST_STEPS / 4, l->count * sizeof(step));
    l->start_ns = l->steps[0].start_ns;
}

static double speed_in(const step *s, const piece *p)
{
    double speed = 1;
    for (card_part part = 0; part < PART_COUNT; part++)
        if (p->needs_ns[part] > 0)
            speed = MIN(speed, (1 - s->taken[part]) * p->ns / p->needs_ns[part]);
    return speed;
}

double load_place(load_history *l, const piece *p, double *start_ns)
{
    if (p->ns <= 0)
        return *start_ns;
    make_room(l);
    double left_ns = p->ns;
    for (size_t at = split_at(l, MAX(*start_ns, l->start_ns));; at++) {
        step *s = &l->steps[at];
        bool is_last = at + 1 == l->count;
        double speed = speed_in(s, p);
        if (speed < NEGLIGIBLE && !is_last)
            continue;
        *start_ns = left_ns == p->ns ? s->start_ns : *start_ns;
        double end_ns = s->start_ns + left_ns / speed;
        bool ends_here = is_last || end_ns <= s[1].start_ns;
        if (ends_here && split_at(l, end_ns) == at)
            return end_ns;
        for (card_part part = 0; part < PART_COUNT; part++)
            s->taken[part] += speed * p->needs_ns[part] / p->ns;
        if (ends_here)
            return end_ns;
        left_ns = MAX(left_ns - speed * (s[1].start_ns - s->start_ns), 0);
    }
}
