#include "kit/judge.h"

#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "contacts.h"
#include "expected_totals.h"

enum { SHOWN_PUSHES = 6 };

typedef struct {
    int *owners;
    Vec3 *forces;
} pushes;

static pushes add_pushes(trial *t, int body_count, int push_count)
{
    trial_set_int(t, "body_count", body_count);
    trial_set_int(t, "push_count", push_count);
    return (pushes){trial_add_array(t, "owners", push_count, sizeof(int)),
                    trial_add_array(t, "forces", push_count, sizeof(Vec3))};
}

/* Powers of two, so that a wrong total shows which pushes went into it. */
static void add_example_of_the_page(suite *s)
{
    static const int owners[] = {3, 1, 5, 3, 7, 3, 2, 9};
    trial *t = suite_add(s, "the page's 8 pushes on 10 bodies");
    pushes p = add_pushes(t, 10, COUNT_OF(owners));
    memcpy(p.owners, owners, sizeof owners);
    for (size_t i = 0; i < COUNT_OF(owners); i++)
        p.forces[i] = (Vec3){(float)(1 << i), 0, 0};
}

/* One push in hub_period is on the last body, whose run is then longer than a block. */
static void add_random_case(suite *s, int body_count, int push_count, int hub_period)
{
    trial *t =
        suite_add(s, "%d push%s on %d bod%s%s", push_count, push_count == 1 ? "" : "es", body_count,
                  body_count == 1 ? "y" : "ies", hub_period ? ", many of them on the last" : "");
    pushes p = add_pushes(t, body_count, push_count);
    for (int i = 0; i < push_count; i++) {
        bool on_hub = hub_period && i % hub_period == 0;
        p.owners[i] = on_hub ? body_count - 1 : trial_random_below(t, body_count);
        p.forces[i].x = trial_random_between(t, -100, 100);
        p.forces[i].y = trial_random_between(t, -100, 100);
        p.forces[i].z = trial_random_between(t, -100, 100);
    }
}

void judge_prepare(suite *s)
{
    add_example_of_the_page(s);
    add_random_case(s, 0, 0, 0);
    add_random_case(s, 3, 0, 0);
    add_random_case(s, 1, 1, 0);
    add_random_case(s, 1, 31, 0);
    add_random_case(s, 40, 33, 0);
    add_random_case(s, 128, 127, 0);
    add_random_case(s, 127, 129, 0);
    add_random_case(s, 300, 1200, 3);
    // Thrust sorts this many in another way, and there are more runs than one block has threads.
    add_random_case(s, 3001, 6007, 0);
}

/* Says what should have gone into one body's total. */
static void explain_body(trial *t, int body, int body_push_count)
{
    if (body_push_count == 0) {
        const Vec3 *got = trial_result(t, "totals", body + 1, sizeof(Vec3));
        judge_advise(t, "No push is on body %d, %s", body,
                     isnan(got[body].x) ? "so it has no run. Its total must still be set, to zero."
                                        : "yet it was given a force. Run r need not be body r's.");
        return;
    }
    const int *owners = trial_array(t, "owners");
    text list = {0};
    for (int i = 0, shown = 0; i < trial_int(t, "push_count") && shown < SHOWN_PUSHES; i++)
        if (owners[i] == body)
            text_printf(&list, "%s%d", shown++ ? ", " : "", i);
    judge_advise(t, "Body %d should get push%s %s%s, counting from 0.%s", body,
                 body_push_count == 1 ? "" : "es", text_string(&list),
                 body_push_count > SHOWN_PUSHES ? " and more" : "",
                 body_push_count > 1 ? " Are they side by side when they are reduced?" : "");
    text_free(&list);
}

void judge_trial(trial *t)
{
    expected_totals want = expect_totals(t);
    comparison c = {.name = "totals",
                    .want = want.totals,
                    .count = trial_int(t, "body_count"),
                    .fields = "x y z",
                    .slack = want.slack};
    if (judge_floats(t, &c))
        return;
    int body = first_wrong_total(t, &want);
    if (body >= 0)
        explain_body(t, body, want.push_counts[body]);
}
