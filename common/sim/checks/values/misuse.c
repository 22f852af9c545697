#include "sim/checks/values/misuse.h"

#include <string.h>

#include "sim/checks/checks.h"
#include "sim/checks/describe.h"

finding *misuse_report(warpup_misuse what, place at)
{
    static const struct {
        const char *message, *advice;
    } words[WARPUP_MISUSE_END] = {
        [WARPUP_BEFORE_ITSELF] = {"the comparison given to this call puts an element before itself",
                                  "Of two equal elements, neither comes first: use < or >, and not "
                                  "<= or >=."},
        [WARPUP_BEFORE_EACH_OTHER] =
            {"the comparison given to this call puts two elements each before the other",
             "Return a bool, not a difference, and let a second key decide only if the first ones "
             "are equal: a.x != b.x ? a.x < b.x : a.y < b.y."},
        [WARPUP_NOT_TRANSITIVE] =
            {"the comparison given to this call puts a before c, but neither a before b nor b "
             "before c",
             "No order of those three elements satisfies it. A tolerance has this effect, and so "
             "do a NaN and a test such as a.x < b.x && a.y < b.y."},
        [WARPUP_INTEGER_SUM] = {"this call keeps a result in an integer, and cuts the fractions "
                                "off floats",
                                "A sum has the type of its initial value, not of the elements. "
                                "For floats write 0.0f or 0.0, and not 0."},
    };
    bool is_sum = what == WARPUP_INTEGER_SUM;
    finding_kind kind = is_sum ? KIND_SUSPICIOUS : KIND_BAD_COMPARATOR;
    // How often the library came upon it would say nothing to the user.
    finding *f = finding_at(kind, at) ? NULL : finding_open(kind, at);
    finding_say(f, "%s", words[what].message);
    finding_note(f, "%s", words[what].advice);
    if (!is_sum)
        finding_note(f, "With such a comparison, a sort or merge may lose elements or leave its "
                        "range, even if this one did not.");
    return f;
}

/* A kernel of the library's has one comparison. A line of the user's in our probe belongs to it. */
static void note_comparison(finding *f, const function *code)
{
    for (const op *o = code->ops; f && o < code->ops + code->op_count; o++)
        if (o->site->is_probe && !o->site->is_library && o->site->at.file) {
            finding_note(f, "The comparison is at %s.", place_name(o->site->at));
            return;
        }
}

/* Elsewhere, as in a copy from floats to integers, the conversion is the point. */
static bool is_summing(const kernel *k)
{
    return (text_starts_with(k->name, "cub::") || text_starts_with(k->name, "thrust::")) &&
           (strstr(k->name, "Reduce") || strstr(k->name, "Scan"));
}

static void check_result(UNUSED void *state, const odd_result *r)
{
    const launch *l = r->warp->block->launch;
    const op *o = r->op;
    if (o->compute.hazard == HAZARD_LOST_FRACTION && is_summing(l->request.kernel) &&
        !launch_abandon(l)) {
        finding_about(TOPIC_THRUST, misuse_report(WARPUP_INTEGER_SUM, place_of_site(l, o->site)));
    } else if (o->compute.hazard == HAZARD_MISUSE && !launch_abandon(l)) {
        finding *f = misuse_report(r->result->u32[0], place_of_site(l, o->site));
        if (!o->site->at.file)
            note_comparison(f, r->frame->function);
        note_launch(f, l);
    }
}

const observer library_check = {.odd_result = check_result, .part = &library_check};
