/* The cases of the exercises that sum pushes, and the verdict on their totals. */
#pragma once
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "contacts.h"
#include "expected_totals.h"
#include "kit/judge.h"

enum { SHOWN_PUSHES = 6 };

typedef enum {
    IN_ANY_ORDER,
    FOR_A_RADIX_SORT, // In any order, with the input bytes_in_use for its budget.
    SORTED_BY_OWNER
} push_order;

typedef struct {
    int *owners;
    Vec3 *forces;
} pushes;

static inline pushes add_pushes(trial *t, push_order order, int body_count, int push_count)
{
    int bytes_in_use = 1;
    while (body_count > 1LL << 8 * bytes_in_use)
        bytes_in_use++;
    if (order == FOR_A_RADIX_SORT)
        trial_set_int(t, "bytes_in_use", bytes_in_use);
    trial_set_int(t, "body_count", body_count);
    trial_set_int(t, "push_count", push_count);
    return (pushes){trial_add_array(t, "owners", push_count, sizeof(int)),
                    trial_add_array(t, "forces", push_count, sizeof(Vec3))};
}

/* Powers of two, so that a wrong total shows which pushes went into it. */
static inline void add_example_of_the_page(suite *s, push_order order)
{
    static const int owners[] = {3, 1, 5, 3, 7, 3, 2, 9};
    static const int sorted_places[] = {2, 0, 5, 3, 6, 4, 1, 7};
    trial *t = suite_add(s, "the page's 8 pushes on 10 bodies");
    pushes p = add_pushes(t, order, 10, COUNT_OF(owners));
    for (int i = 0; i < (int)COUNT_OF(owners); i++) {
        int place = order == SORTED_BY_OWNER ? sorted_places[i] : i;
        p.owners[place] = owners[i];
        p.forces[place] = (Vec3){(float)(1 << i), 0, 0};
    }
}

static inline int compare_owners(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

/* One push in hub_period is on the last body, whose run is then longer than a block. */
static inline void add_random_case(suite *s, push_order order, int body_count, int push_count,
                                   int hub_period)
{
    trial *t =
        suite_add(s, "%d push%s on %d bod%s%s", push_count, push_count == 1 ? "" : "es", body_count,
                  body_count == 1 ? "y" : "ies", hub_period ? ", many of them on the last" : "");
    pushes p = add_pushes(t, order, body_count, push_count);
    for (int i = 0; i < push_count; i++) {
        bool on_hub = hub_period && i % hub_period == 0;
        p.owners[i] = on_hub ? body_count - 1 : trial_random_below(t, body_count);
        p.forces[i].x = trial_random_between(t, -100, 100);
        p.forces[i].y = trial_random_between(t, -100, 100);
        p.forces[i].z = trial_random_between(t, -100, 100);
    }
    if (order == SORTED_BY_OWNER)
        qsort(p.owners, push_count, sizeof(int), compare_owners);
}

static inline void add_small_cases(suite *s, push_order order)
{
    add_example_of_the_page(s, order);
    add_random_case(s, order, 0, 0, 0);
    add_random_case(s, order, 3, 0, 0);
    add_random_case(s, order, 1, 1, 0);
    add_random_case(s, order, 1, 31, 0);
    add_random_case(s, order, 40, 33, 0);
    add_random_case(s, order, 128, 127, 0);
    add_random_case(s, order, 127, 129, 0);
    add_random_case(s, order, 300, 1200, 3);
}

/* Libraries sort this many in another way, and there are more runs than one block has threads. */
static inline void add_large_case(suite *s, push_order order)
{
    add_random_case(s, order, 3001, 6007, 0);
}

/* What to say of a wrong total, each after a sentence that states the facts. */
typedef struct {
    const char *for_stray_force; // A body with no pushes got a force.
    const char *for_several;     // A body with several pushes got the wrong sum.
} total_advice;

/* Says what should have gone into one body's total. */
static inline void explain_body(trial *t, int body, int body_push_count, total_advice advice)
{
    if (body_push_count == 0) {
        const Vec3 *got = trial_result(t, "totals", body + 1, sizeof(Vec3));
        if (isnan(got[body].x))
            judge_advise(t, "No push is on body %d. Its total must still be set, to zero.", body);
        else
            judge_advise(t, "No push is on body %d, yet it was given a force. %s", body,
                         advice.for_stray_force);
        return;
    }
    const int *owners = trial_array(t, "owners");
    text list = {0};
    for (int i = 0, shown = 0; i < trial_int(t, "push_count") && shown < SHOWN_PUSHES; i++)
        if (owners[i] == body)
            text_printf(&list, "%s%d", shown++ ? ", " : "", i);
    bool several = body_push_count > 1;
    judge_advise(t, "Body %d should get push%s %s%s, counting from 0.%s%s", body,
                 several ? "es" : "", text_string(&list),
                 body_push_count > SHOWN_PUSHES ? " and more" : "", several ? " " : "",
                 several ? advice.for_several : "");
    text_free(&list);
}

/* Allows the rounding of any order of addition. Returns whether the totals pass. */
static inline bool judge_totals(trial *t, total_advice advice)
{
    expected_totals want = expect_totals(t);
    comparison c = {.name = "totals",
                    .want = want.totals,
                    .count = trial_int(t, "body_count"),
                    .fields = "x y z",
                    .slack = want.slack};
    if (judge_floats(t, &c))
        return true;
    int body = first_wrong_total(t, &want);
    if (body >= 0)
        explain_body(t, body, want.push_counts[body], advice);
    return false;
}
