#include "sim/checks/origins.h"

/* A trial reports nothing, and lets no mark reach global memory, so one origin serves for all. */
enum { FIRST_ORIGIN = MARK_DEFINED + 1, ORIGIN_IN_TRIAL = FIRST_ORIGIN };

/* Returns an entry for that line and memory; its site is NULL if it has yet to be filled in. */
static origin *entry_for(origins *all, const site *s, uint64_t subject)
{
    if (all->of[all->latest].site == s && all->of[all->latest].subject == subject)
        return &all->of[all->latest];
    size_t spare = 0;
    for (size_t i = FIRST_ORIGIN; i < MARK_COMPUTED; i++) {
        if (all->of[i].site == s && all->of[i].subject == subject)
            return &all->of[all->latest = i];
        spare = all->of[i].site ? spare : i;
    }
    // With all in use, an old value may be put down to the wrong load; it is still reported.
    all->latest =
        spare ? spare : FIRST_ORIGIN + all->evicted_count++ % (MARK_COMPUTED - FIRST_ORIGIN);
    all->of[all->latest] = (origin){.subject = subject};
    return &all->of[all->latest];
}

uint8_t origin_of_load(origins *all, const memory_access *a, unsigned lane)
{
    if (a->warp->block->launch->worker)
        return ORIGIN_IN_TRIAL;
    origin *o = entry_for(all, a->op->site, subject_of(a));
    if (!o->site) {
        const launch *l = a->warp->block->launch;
        o->site = a->op->site;
        o->launched_by = l->request.by;
        o->who = describe_lane(a->warp, a->op, lane);
        o->thread = thread_at(a->warp, a->op, lane);
        o->space = a->space;
        o->offset = a->offset[lane];
        o->what =
            a->space == SPACE_SHARED ? describe_shared(l, o->offset) : phrase_of("a local array");
        if (a->allocation)
            o->buffer = *a->allocation;
    }
    return (uint8_t)(o - all->of);
}

uint8_t origin_of_shuffle(origins *all, const exchange *x, unsigned lane)
{
    if (x->warp->block->launch->worker)
        return ORIGIN_IN_TRIAL;
    const op *shuffle = x->paths[lane]->next;
    origin *o = entry_for(all, shuffle->site, UINT64_MAX);
    if (!o->site) {
        o->site = shuffle->site;
        o->is_shuffle = true;
        o->launched_by = x->warp->block->launch->request.by;
        o->who = describe_lane(x->warp, shuffle, lane);
        o->thread = thread_at(x->warp, shuffle, lane);
        o->offset = x->source[lane];
    }
    return (uint8_t)(o - all->of);
}

uint8_t origin_of_fragment(origins *all, const site *s)
{
    origin *o = entry_for(all, s, UINT64_MAX - 1);
    o->site = s;
    o->is_fragment = true;
    return (uint8_t)(o - all->of);
}

uint8_t origin_of_division(origins *all, const odd_result *r, unsigned lane)
{
    if (launch_abandon(r->warp->block->launch)) // This one has a rule of its own.
        return ORIGIN_IN_TRIAL;
    origin *o = entry_for(all, r->op->site, UINT64_MAX - 2);
    if (!o->site) {
        o->site = r->op->site;
        o->is_division = true;
        o->launched_by = r->warp->block->launch->request.by;
        o->who = describe_lane(r->warp, r->op, lane);
        o->thread = thread_at(r->warp, r->op, lane);
        o->what = phrase_of(*r->op->compute.name == 'r' ? "took the remainder of a division by zero"
                                                        : "divided an integer by zero");
    }
    return (uint8_t)(o - all->of);
}

uint8_t origin_of_probe(origins *all, const warp *w, const frame *f, const op *probe, unsigned lane)
{
    uint8_t computed = probe->probe.kind == PROBE_UNSET_SCALAR ? MARK_COMPUTED : 0;
    if (w->block->launch->worker)
        return ORIGIN_IN_TRIAL | computed;
    origin *o = entry_for(all, probe->site, (uintptr_t)probe->probe.name);
    if (!o->site) {
        o->site = probe->site;
        o->probe = probe->probe;
        o->who = describe_lane(w, probe, lane);
        o->thread = thread_at(w, probe, lane);
        o->offset = frame_get(f, probe->in[1], lane);
        o->count = frame_get(f, probe->in[2], lane);
    }
    return (uint8_t)(o - all->of) | computed;
}

static finding *report_index(const origin *from, place at)
{
    finding *f = finding_about(TOPIC_NONE, finding_open(KIND_OUT_OF_BOUNDS, at));
    finding_say(f, "%s used index %d of '%s', which has %zu elements", from->who.words,
                (int)from->offset, from->probe.name, from->count);
    finding_note(f,
                 "A card would not notice, and would use what lies beside it. Its indices are 0 "
                 "to %zu.",
                 from->count - 1);
    if (f)
        finding_add_thread(f, from->thread);
    return f;
}

static finding *report_unset(const origin *from, place used, const char *effect)
{
    finding *f = finding_open(KIND_UNINITIALIZED, from->site->at.file ? from->site->at : used);
    finding_say(finding_about(TOPIC_NONE, f), "a thread used %s'%s' before setting it",
                from->probe.kind == PROBE_UNSET_SCALAR ? "" : "a part of ", from->probe.name);
    finding_note(f, "The value %s at %s.", effect, place_name(used));
    finding_note(f, "A local variable does not start at zero. Give it a value here, or on every "
                    "path that leads there.");
    return f;
}

static void explain_load(finding *f, const origin *o)
{
    if (o->space != SPACE_GLOBAL) {
        finding_about(o->space == SPACE_SHARED ? TOPIC_COOPERATION : TOPIC_NONE, f);
        finding_say(f, "%s read a part of %s that nothing had written", o->who.words,
                    o->what.words);
        finding_note(f,
                     "%s memory starts with whatever was there. Give every element that is read a "
                     "value first.",
                     o->space == SPACE_SHARED ? "Shared" : "Local");
        return;
    }
    finding_say(f, "%s read byte %zu of %s, which nothing had written", o->who.words, o->offset,
                describe_buffer(&o->buffer).words);
    note_buffer(f, &o->buffer);
    if (o->buffer.kind == ALLOCATION_ARRAY) {
        finding_note(f, "A new array is not cleared. Fill all that is fetched, in each level and "
                        "layer: the width of a 2D copy counts bytes, not elements.");
        return;
    }
    note_unwritten(f, &o->buffer, o->offset);
}

void origin_report(origins *all, uint8_t mark, const launch *l, const op *o, const char *effect)
{
    if (launch_abandon(l))
        return;
    const origin *from = &all->of[mark % MARK_COMPUTED];
    if (from->site && from->probe.name) {
        place used = place_of_site(l, o->site);
        bool is_index = from->probe.kind == PROBE_INDEX;
        finding *f = is_index ? report_index(from, used) : report_unset(from, used, effect);
        finding_set_subject(f, (uintptr_t)o->site);
        note_launch(f, l);
        return;
    }
    if (!from->site || findings_exist(KIND_RACE, from->subject) ||
        findings_exist(KIND_MISSING_SYNC, from->subject))
        return;
    place at =
        place_in_kernel_or(from->site, from->is_fragment ? l->request.by : from->launched_by);
    finding *f = finding_open(from->is_shuffle    ? KIND_DIVERGENT_BARRIER
                              : from->is_division ? KIND_BAD_ARITHMETIC
                                                  : KIND_UNINITIALIZED,
                              at);
    if (!f)
        return;
    if (from->is_shuffle) {
        finding_say(f, "%s shuffled from lane %zu, which took no part", from->who.words,
                    from->offset);
        finding_note(f,
                     "What it gets is undefined. Keep spare threads in the shuffle with a neutral "
                     "value, such as 0, in place of returning early.");
    } else if (from->is_division) {
        finding_say(f, "%s %s", from->who.words, from->what.words);
        finding_note(f, "A GPU does not stop as a CPU does: it goes on with a value that means "
                        "nothing. Test the divisor first.");
    } else if (from->is_fragment) {
        finding_say(finding_about(TOPIC_NONE, f),
                    "a warp multiplied a fragment that nothing had set");
        finding_note(f, "An accumulator does not start at zero. Call fill_fragment on it first.");
    } else {
        explain_load(f, from);
    }
    place used = place_of_site(l, o->site);
    finding_note(f, "The value %s at %s.", effect,
                 place_equal(used, at) ? "this line" : place_name(used));
    note_launch(f, l);
    finding_set_subject(f, from->subject);
    if (from->thread.at.file)
        finding_add_thread(f, from->thread);
}

void origins_launch_end(origins *all)
{
    for (size_t i = FIRST_ORIGIN; i < MARK_COMPUTED; i++)
        if (!all->of[i].is_kept)
            all->of[i].site = NULL;
}
