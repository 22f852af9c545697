#include "sim/checks/races/skipping.h"

#include "sim/checks/describe.h"

static void note_absence(const block *b, const op *barrier, uint32_t thread)
{
    const launch *l = b->launch;
    place at = place_of_site(l, barrier->site);
    if (barrier->site->is_library || finding_at(KIND_SUSPICIOUS, at))
        return;
    finding *f = finding_about(TOPIC_COOPERATION, finding_open(KIND_SUSPICIOUS, at));
    finding_say(f, "a barrier under a guard: %s ended without reaching it, while others waited",
                describe_thread(&l->request, b->position, thread).words);
    finding_note(f, "A card counts a thread that has returned as arrived. But CUDA allows "
                    "__syncthreads() under a condition only if the whole block goes the same way: "
                    "guard the work, and let every thread reach the barrier.");
    note_launch(f, l);
}

static lane_mask ended_lanes(const warp *w)
{
    return warp_lanes(w) & ~w->alive;
}

void skipping_check(skipping *s, const block *b)
{
    if (!b->has_lost_thread)
        return;
    const warp *absent = b->warps, *waiting = b->warps;
    while (!ended_lanes(absent))
        absent++;
    while (!waiting->is_at_barrier)
        waiting++;
    const path *p = waiting->paths;
    if (!s->is_noted)
        note_absence(b, p->next, warp_thread(absent, lane_first(ended_lanes(absent))));
    s->is_noted = true;
    if (s->read && !s->barrier && !p->frame->caller &&
        function_leads(p->frame->function, p->next, s->read))
        s->barrier = p->next->site;
    s->read = NULL;
}
