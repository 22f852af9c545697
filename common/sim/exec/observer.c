#include "sim/exec/observer.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

typedef struct listener {
    const observer *kind;
    void *state;
} listener;

static void add_to_list(observers *all, listener added)
{
    void (*calls[EVENT_COUNT])(void);
    memcpy(calls, added.kind, sizeof calls);
    *ARRAY_PUSH(all->members, all->count) = added;
    all->version++;
    for (size_t event = 0; event < EVENT_COUNT; event++) {
        if (!calls[event])
            continue;
        struct hook *list = all->hooks[event];
        size_t count = 0;
        while (list && list[count].call)
            count++;
        all->hooks[event] = list = alloc_resize(list, count + 2, sizeof *list);
        list[count] = (struct hook){calls[event], added.state};
        list[count + 1] = (struct hook){0};
    }
}

void *observers_add(observers *all, const observer *kind)
{
    void *state = alloc_zeroed(1, kind->state_bytes);
    add_to_list(all, (listener){kind, state});
    return state;
}

void observers_remove(observers *all, void *state, observers *to)
{
    observers old = *all;
    for (size_t event = 0; event < EVENT_COUNT; event++)
        free(old.hooks[event]);
    *all = (observers){.version = old.version + 1};
    for (const listener *each = old.members; each < old.members + old.count; each++) {
        if (each->state != state || to) {
            add_to_list(each->state == state ? to : all, *each);
            continue;
        }
        if (each->kind->destroy)
            each->kind->destroy(state);
        free(each->state);
    }
    free(old.members);
}

/* The parked states must still hear of what is freed, so they are an observer themselves. */
typedef struct {
    listener *states;
    size_t count;
} parking;

static void tell_parked(void *state, const allocation *a)
{
    const parking *p = state;
    for (const listener *each = p->states; each < p->states + p->count; each++)
        if (each->kind->freeing)
            each->kind->freeing(each->state, a);
}

void *observers_park(observers *all)
{
    static const observer kind = {
        .freeing = tell_parked, .state_bytes = sizeof(parking), .spans_launches = true};
    NOTIFY(all, parking, true);
    parking *p = observers_add(all, &kind);
    for (const listener *each = all->members; each < all->members + all->count; each++) {
        size_t size_bytes = each->kind->state_bytes;
        if (each->kind->spans_launches)
            continue;
        *ARRAY_PUSH(p->states, p->count) =
            (listener){each->kind, memcpy(alloc_zeroed(1, size_bytes), each->state, size_bytes)};
        memset(each->state, 0, size_bytes);
    }
    return p;
}

void observers_unpark(observers *all, void *parked)
{
    parking *p = parked;
    for (const listener *saved = p->states; saved < p->states + p->count; saved++) {
        const listener *each = all->members;
        while (each->kind != saved->kind)
            each++;
        if (each->kind->destroy)
            each->kind->destroy(each->state);
        memcpy(each->state, saved->state, each->kind->state_bytes);
        free(saved->state);
    }
    free(p->states);
    observers_remove(all, p, NULL);
    NOTIFY(all, parking, false);
}

void observers_destroy(observers *all)
{
    while (all->count) // The last first, as it may use earlier ones.
        observers_remove(all, all->members[all->count - 1].state, NULL);
}

bool observers_can_split(const observers *all)
{
    for (const listener *each = all->members; each < all->members + all->count; each++) {
        void (*calls[EVENT_COUNT])(void);
        memcpy(calls, each->kind, sizeof calls);
        for (size_t event = EVENT_INDEX(block_begin); event <= EVENT_INDEX(exchange); event++)
            if (calls[event] && !each->kind->part)
                return false;
    }
    return true;
}

void observers_split(const observers *all, observers *parts)
{
    size_t count = 0;
    for (const listener *each = all->members; each < all->members + all->count; each++) {
        if (!each->kind->part)
            continue;
        if (count++ == parts->count)
            observers_add(parts, each->kind->part);
        if (each->kind->split)
            each->kind->split(parts->members[count - 1].state, each->state);
    }
}

void observers_merge(const observers *all, const observers *parts)
{
    const listener *part = parts->members;
    for (const listener *each = all->members; each < all->members + all->count; each++) {
        if (each->kind->merge)
            each->kind->merge(each->state, part->state);
        part += each->kind->part != NULL;
    }
}
