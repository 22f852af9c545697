/* Finds two accesses to the same bytes, one of them a write, that nothing puts in order.
 *
 * Each 4-byte word remembers its last plain write, and one other access: a read or an atomic. Of
 * two reads that are not in order it keeps the first and the second's thread, so that a write by
 * either is still seen to race with the other. */
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "sim/checks/causality.h"
#include "sim/checks/checks.h"
#include "sim/checks/describe.h"

typedef enum {
    USE_READ,
    USE_VOLATILE_READ,
    USE_PEEK, // An atomic read, or one whose value an atomic goes on to test.
    USE_ATOMIC,
    USE_SWAP,
    USE_WRITE,
    USE_VOLATILE_WRITE,
} use;

/* The fields of record::facts. */
enum {
    BYTES_MASK = 15,
    USE_SHIFT = 4,
    SITE_SHIFT = 7,
    SITE_MASK = (1 << 14) - 1,
    HAS_SECOND = 1 << 21,
    SECOND_SHIFT = 22,
};

typedef struct {
    uint32_t thread, time, facts;
} record;

struct race_shadow {
    record *writes, *others;          // One of each for a word.
    uint32_t last_write, last_atomic; // When there was any, anywhere in the region.
};

struct race_block {
    block_causality causality;
    struct race_shadow shared;
};

/* One access, with what every word of it needs. */
typedef struct {
    const memory_access *access;
    const block_causality *causality;
    struct race_shadow *shadow;
    uint32_t oldest; // Records from before this are of an earlier launch or block.
    uint32_t first_thread, facts;
    use use;
} probe;

static uint32_t launch_started;

static size_t words_in(const region *r)
{
    return (r->size_bytes + 3) / 4;
}

static void forget(allocation *a)
{
    if (!a->memory.race)
        return;
    pages_release(a->memory.race->writes, 2 * words_in(&a->memory) * sizeof(record));
    free(a->memory.race);
    a->memory.race = NULL;
}

static void begin_launch(launch *l)
{
    if (!launch_started)
        heap_on_free(forget);
    if (causality_now > UINT32_MAX / 2) {
        for (allocation *a = heap_first(); a; a = a->next)
            forget(a);
        causality_now = 0;
    }
    causality_launch_begin(l);
    launch_started = causality_now;
}

static void end_launch(launch *l)
{
    (void)l;
    causality_launch_end();
}

static void begin_block(block *b)
{
    if (!b->race) { // In one piece, as the executor frees it.
        size_t warp_bytes = b->launch->warp_count * sizeof(warp_causality),
               words = words_in(&b->shared);
        b->race = alloc_zeroed(1, sizeof *b->race + warp_bytes + 2 * words * sizeof(record));
        b->race->causality.warps = (warp_causality *)(b->race + 1);
        b->race->shared.writes = (record *)(b->race->causality.warps + b->launch->warp_count);
        b->race->shared.others = b->race->shared.writes + words;
        b->shared.race = &b->race->shared;
    }
    causality_block_begin(&b->race->causality, b);
}

static struct race_shadow *shadow_of(region *r)
{
    if (!r->race) {
        r->race = alloc_zeroed(1, sizeof *r->race);
        r->race->writes = pages_require(2 * words_in(r) * sizeof(record));
        r->race->others = r->race->writes + words_in(r);
    }
    return r->race;
}

static use use_of(const op *o)
{
    const memory_details *m = &o->memory;
    if (o->kind == OP_ATOMIC)
        return m->operation == ATOMIC_CAS ? USE_SWAP : USE_ATOMIC;
    if (m->strength == STRENGTH_ATOMIC || m->seeds_atomic)
        return o->kind == OP_LOAD ? USE_PEEK : USE_ATOMIC;
    return (o->kind == OP_LOAD ? USE_READ : USE_WRITE) + (m->strength == STRENGTH_VOLATILE);
}

static use use_in(const record *r)
{
    return r->facts >> USE_SHIFT & 7;
}

static bool changes(use u)
{
    return u >= USE_ATOMIC;
}

static bool is_atomic(use u)
{
    return u >= USE_PEEK && u <= USE_SWAP;
}

static bool is_volatile(use u)
{
    return u == USE_VOLATILE_READ || u == USE_VOLATILE_WRITE;
}

/* Whether two uses of the same bytes need an order. */
static bool clash(const probe *p, use earlier, bool is_same_warp)
{
    use later = p->use;
    if (!changes(earlier) && !changes(later))
        return false;
    if (is_atomic(earlier) || is_atomic(later)) {
        use atomic = is_atomic(later) ? later : earlier, other = is_atomic(later) ? earlier : later;
        return other == USE_WRITE || (other == USE_READ && atomic != USE_SWAP);
    }
    if (!is_volatile(earlier) || !is_volatile(later))
        return true;
    // Volatile flags are how warps signal; within one, volatile is the old habit of lockstep.
    if (p->access->space == SPACE_SHARED)
        return is_same_warp || !p->access->warp->block->launch->request.kernel->has_fence;
    return is_same_warp && changes(earlier) && changes(later);
}

static bool stores_the_same(const probe *p, const record *earlier, unsigned lane, size_t word)
{
    const memory_access *a = p->access;
    size_t skipped = 4 * word > a->offset[lane] ? 4 * word - a->offset[lane] : 0;
    const uint8_t *theirs = a->memory->bytes + a->offset[lane];
    uint32_t other = earlier->thread - p->first_thread;
    // An earlier lane of this very store has not reached memory yet.
    if (other < lane && a->active & lane_bit[other] && a->offset[other] == a->offset[lane])
        theirs = a->stored + (size_t)other * a->size_bytes;
    const uint8_t *ours = a->stored + (size_t)lane * a->size_bytes;
    return memcmp(ours + skipped, theirs + skipped, a->size_bytes < 4 ? a->size_bytes : 4) == 0;
}

static const char *verb(use u)
{
    return !changes(u) ? "read" : is_atomic(u) ? "atomically updated" : "wrote";
}

static void advise(finding *f, const probe *p, uint32_t distance, bool is_same_line)
{
    if (distance > THREAD_MASK || (is_same_line && p->access->space == SPACE_GLOBAL))
        finding_note(f,
                     "Threads run in any order, and blocks cannot wait for each other. Give each "
                     "thread a place of its own, update with an atomic, or use two launches.");
    else if (distance >= WARP_SIZE || p->access->warp->block->launch->warp_count > 1)
        finding_note(
            f, "Put a __syncthreads() between the two, or use an atomic if both add to one total.");
    else
        finding_note(f, "The lanes of a warp need not run in step: put a __syncwarp() between the "
                        "two, or use an atomic if both add to one total.");
    if (p->causality->warps[p->access->warp->index].acquired || p->access->warp->last_poll)
        finding_note(f, "A lock or flag orders other data only if the writer calls __threadfence() "
                        "before setting it.");
}

static void report(const probe *p, const record *earlier, uint32_t thread, unsigned lane)
{
    const memory_access *a = p->access;
    const launch *l = a->warp->block->launch;
    place here = place_of_site(l, a->op->site);
    place there = place_of_site(l, site_numbered(earlier->facts >> SITE_SHIFT & SITE_MASK));
    // The same two lines in the other order are the same race.
    bool is_known = !finding_at("race", here) && finding_at("race", there);
    finding *f = finding_open("race", is_known ? there : here, TOPIC_COOPERATION);
    if (!f)
        return;
    bool is_same_line = place_equal(here, there);
    phrase memory =
        a->allocation ? describe_buffer(a->allocation) : describe_shared(l, a->offset[lane]);
    finding_say(f, "%s %s the same place in %s that %s %s at %s, in no fixed order",
                describe_lane(a->warp, a->op, lane).words, verb(p->use), memory.words,
                describe_thread(l, thread >> THREAD_BITS, thread & THREAD_MASK).words,
                verb(use_in(earlier)), is_same_line ? "this line" : place_name(there));
    if (a->allocation)
        note_buffer(f, a->allocation);
    advise(f, p, thread ^ (p->first_thread + lane), is_same_line);
    note_launch(f, l);
    finding_set_subject(f, subject_of(a));
    findings_withdraw("uninitialized", subject_of(a));
}

/* Returns whether it found a race. */
static bool examine(const probe *p, const record *earlier, unsigned lane, size_t word)
{
    uint32_t self = p->first_thread + lane, thread = earlier->thread;
    if (happens_before(p->causality, thread, earlier->time, self)) {
        thread = (thread & ~(uint32_t)THREAD_MASK) | earlier->facts >> SECOND_SHIFT;
        if (!(earlier->facts & HAS_SECOND) ||
            happens_before(p->causality, thread, earlier->time, self))
            return false;
    }
    if (!clash(p, use_in(earlier), (thread ^ self) < WARP_SIZE))
        return false;
    if (p->use >= USE_WRITE && use_in(earlier) >= USE_WRITE &&
        stores_the_same(p, earlier, lane, word))
        return false;
    report(p, earlier, thread, lane);
    return true;
}

static inline bool may_matter(const probe *p, const record *earlier, uint32_t self, uint32_t bytes)
{
    if (earlier->time < p->oldest || !(earlier->facts & bytes))
        return false;
    if ((earlier->thread ^ self) <= THREAD_MASK && earlier->time < p->causality->barrier)
        return false;
    return earlier->thread != self || earlier->facts & HAS_SECOND;
}

static inline void remember_other(const probe *p, record *kept, record now)
{
    uint32_t distance = kept->thread ^ now.thread;
    if (kept->time < p->oldest || (changes(p->use) && !changes(use_in(kept)))) {
        *kept = now;
    } else if (distance > THREAD_MASK || !(kept->facts & now.facts & BYTES_MASK)) {
        // An access by another block stands against all of this one, unless it was published.
        if (p->causality->acquired | p->causality->warps[p->access->warp->index].acquired &&
            happens_before(p->causality, kept->thread, kept->time, now.thread))
            *kept = now;
    } else if (kept->time < p->causality->barrier) {
        *kept = now;
    } else if (!(kept->facts & HAS_SECOND)) {
        if (happens_before(p->causality, kept->thread, kept->time, now.thread))
            *kept = now;
        else
            kept->facts |= HAS_SECOND | now.thread << SECOND_SHIFT;
    } else if (distance >= WARP_SIZE) {
        kept->facts = (kept->facts & ((1U << SECOND_SHIFT) - 1)) | now.thread << SECOND_SHIFT;
    } else if (kept->time < p->causality->warps[p->access->warp->index].all_synced &&
               ((kept->facts >> SECOND_SHIFT ^ now.thread) & THREAD_MASK) < WARP_SIZE) {
        *kept = now;
    }
}

static inline void visit_word(const probe *p, unsigned lane, size_t word, uint32_t bytes,
                              bool checks_writes, bool checks_others)
{
    record *write = &p->shadow->writes[word], *other = &p->shadow->others[word];
    record now = {p->first_thread + lane, causality_now, p->facts | bytes};
    bool races =
        checks_writes && may_matter(p, write, now.thread, bytes) && examine(p, write, lane, word);
    if (!races && checks_others && may_matter(p, other, now.thread, bytes))
        examine(p, other, lane, word);
    if (p->use >= USE_WRITE)
        *write = now;
    else
        remember_other(p, other, now);
}

static void visit_words(const probe *p)
{
    const memory_access *a = p->access;
    bool checks_writes = p->shadow->last_write >= p->oldest;
    bool checks_others = changes(p->use) || p->shadow->last_atomic >= p->oldest;
    FOR_EACH_LANE (lane, a->active) {
        size_t word = a->offset[lane] / 4;
        if (a->size_bytes < 4)
            visit_word(p, lane, word, ((1U << a->size_bytes) - 1) << a->offset[lane] % 4,
                       checks_writes, checks_others);
        for (size_t i = 0; i < a->size_bytes / 4; i++)
            visit_word(p, lane, word + i, BYTES_MASK, checks_writes, checks_others);
    }
}

static void check_access(const memory_access *a)
{
    if (a->space != SPACE_GLOBAL && a->space != SPACE_SHARED)
        return;
    block_causality *c = &a->warp->block->race->causality;
    if (!a->op->site->is_library && a->op->memory.space != SPACE_CONST) {
        probe p = {a,
                   c,
                   shadow_of(a->memory),
                   a->allocation ? launch_started : c->started,
                   c->first_thread + warp_thread(a->warp, 0),
                   0,
                   use_of(a->op)};
        p.facts = p.use << USE_SHIFT | (a->op->site->number & SITE_MASK) << SITE_SHIFT;
        if (changes(p.use))
            *(p.use >= USE_WRITE ? &p.shadow->last_write : &p.shadow->last_atomic) = causality_now;
        visit_words(&p);
    }
    if (a->op->memory.strength != STRENGTH_PLAIN)
        causality_signal(c, a);
}

static void at_fence(warp *w, const op *o, lane_mask active)
{
    causality_fence(&w->block->race->causality, w, o->fence, active);
}

static void at_barrier(block *b)
{
    causality_barrier(&b->race->causality, b);
}

static void at_exchange(const exchange *x)
{
    causality_exchange(&x->warp->block->race->causality, x);
}

const observer race_check = {
    .launch_begin = begin_launch,
    .launch_end = end_launch,
    .block_begin = begin_block,
    .before_access = check_access,
    .fence = at_fence,
    .barrier = at_barrier,
    .exchange = at_exchange,
};
