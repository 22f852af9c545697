/** @file claim.h
 *  @brief One word that says who has used a piece of memory. It can show that there is no race,
 *         but not explain one, and it takes many a sound hand-over for one.
 *
 *  Threads form groups, and groups meet only between eras: the blocks of a launch in global memory,
 *  and the warps between two barriers in shared memory. Each group has a range of numbers, and its
 *  threads take the next ones whenever they have all met. A claim is such a number above three
 *  flags, and 0 is none. */
#pragma once
#ifdef __AVX__
#include <immintrin.h>
#endif
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    CLAIM_CHANGED = 1, /**< Its group has written there, in this era. */
    CLAIM_WRITTEN = 2, /**< Its thread has, since the group last met. */
    CLAIM_JOINED = 4,  /**< Other threads of the group have read there since then. */
    CLAIM_FLAGS = 7,
    CLAIM_STEP = 8, /**< From one number to the next. */
    /** Claims are handled so many at a time, and a table needs that many more than it uses. */
    CLAIM_BATCH = 8,
};

typedef enum { CLAIM_READ, CLAIM_WRITE, CLAIM_UPDATE } claim_kind;

/** Where a group stands. Each is a number, as a claim holds it. */
typedef struct {
    /** Lower ones are of earlier eras. It is no thread's: as a claim it means that several groups
     *  have read, or with ::CLAIM_CHANGED that there were atomics and nothing else. */
    uint32_t era;
    uint32_t first;    /**< The group's lowest. */
    uint32_t met, end; /**< Those of its threads since they last met. */
} claimant;

/** The rules, for thread @p self. A claim that clashes stays as it was.
 *  @return False if there may be a race. */
static inline __attribute__((always_inline)) bool claim_one(const claimant *c, claim_kind kind,
                                                            uint32_t self, uint32_t *claim)
{
    uint32_t old = *claim;
    bool is_free = old < c->era, is_earlier = old - c->first < c->met - c->first;
    if (kind == CLAIM_UPDATE) {
        *claim = is_free ? c->era | CLAIM_CHANGED : old;
        return *claim == (c->era | CLAIM_CHANGED);
    }
    if (kind == CLAIM_WRITE) {
        if (!is_free && !is_earlier && (old ^ self) >= CLAIM_JOINED)
            return false;
        *claim = self | CLAIM_CHANGED | CLAIM_WRITTEN;
    } else if (is_free || is_earlier) {
        *claim = self | (is_free ? 0 : old & CLAIM_CHANGED);
    } else if (old - c->met >= c->end - c->met) {
        if (old & CLAIM_CHANGED)
            return false;
        *claim = c->era;
    } else if ((old ^ self) > CLAIM_FLAGS) {
        if (old & CLAIM_WRITTEN)
            return false;
        *claim = old | CLAIM_JOINED;
    }
    return true;
}

/** Claims @p count in a row for threads that all use the whole of it: @p first and @p last stand
 *  for them. */
static inline __attribute__((always_inline)) bool claim_together(const claimant *c, claim_kind kind,
                                                                 uint32_t first, uint32_t last,
                                                                 uint32_t *claims, uint32_t count)
{
    for (const uint32_t *end = claims + count; claims < end; claims++)
        if (!claim_one(c, kind, first, claims) ||
            (last != first && !claim_one(c, kind, last, claims)))
            return false;
    return true;
}

/** @cond */
typedef uint32_t claim_batch
    __attribute__((vector_size(CLAIM_BATCH * sizeof(uint32_t)), aligned(4), may_alias));

static inline bool claim_batch_is_zero(const claim_batch *b)
{
#ifdef __AVX__
    return _mm256_testz_si256((__m256i)*b, (__m256i)*b);
#else
    uint32_t any = 0;
    for (int i = 0; i < CLAIM_BATCH; i++)
        any |= (*b)[i];
    return !any;
#endif
}

/* The same rules as claim_one(), with conditions that are all ones or all zeros. */
static inline __attribute__((always_inline)) bool claim_several(const claimant *c, claim_kind kind,
                                                                const claim_batch *selves,
                                                                const claim_batch *is_meant,
                                                                claim_batch *claims)
{
    claim_batch old = *claims, self = *selves, made, clashes;
    claim_batch is_free = (claim_batch)(old < c->era),
                is_other = (old ^ self) & ~(uint32_t)CLAIM_FLAGS;
    if (kind == CLAIM_UPDATE) {
        made = (claim_batch){0} + (c->era | CLAIM_CHANGED);
        clashes = ~is_free & (old ^ made);
    } else if (kind == CLAIM_WRITE) {
        made = self | CLAIM_CHANGED | CLAIM_WRITTEN;
        clashes = ~is_free & (is_other | (old & CLAIM_JOINED));
        if (c->met != c->first)
            clashes &= (claim_batch)(old - c->first >= c->met - c->first);
    } else {
        made = (is_free & self) | (~is_free & old);
        clashes = ~is_free & is_other & *is_meant; // So far, those that need a closer look.
        if (!claim_batch_is_zero(&clashes)) {
            claim_batch is_earlier = (claim_batch)(old - c->first < c->met - c->first);
            claim_batch is_present = (claim_batch)(old - c->met < c->end - c->met);
            claim_batch is_fellow = is_present & (claim_batch)(is_other != 0);
            claim_batch is_foreign = ~(is_free | is_earlier | is_present);
            clashes = old & ((is_fellow & CLAIM_WRITTEN) | (is_foreign & CLAIM_CHANGED));
            made = ((is_free | is_earlier) & self) | (is_earlier & old & CLAIM_CHANGED) |
                   (is_present & old) | (is_fellow & CLAIM_JOINED) | (is_foreign & c->era);
        }
    }
    clashes &= *is_meant;
    if (!claim_batch_is_zero(&clashes))
        return false;
    *claims = old ^ ((old ^ made) & *is_meant);
    return true;
}
/** @endcond */

/** Claims @p count in a row. The one at i is for the thread (@p skipped + i) >> @p shift after
 *  @p self. If it fails, some may be left as they were. */
static inline __attribute__((always_inline)) bool claim_row(const claimant *given, claim_kind kind,
                                                            uint32_t self, uint32_t skipped,
                                                            unsigned shift, uint32_t *claims,
                                                            uint32_t count)
{
    const claimant c = *given; // A copy, which the compiler can see is not among the claims.
    const claim_batch ramp = {0, 1, 2, 3, 4, 5, 6, 7}, all = ~(claim_batch){0};
    claim_batch places = ramp + skipped, selves;
    for (; count >= CLAIM_BATCH;
         count -= CLAIM_BATCH, claims += CLAIM_BATCH, places += CLAIM_BATCH) {
        selves = self + (places >> shift) * CLAIM_STEP;
        if (!claim_several(&c, kind, &selves, &all, (claim_batch *)claims))
            return false;
    }
    claim_batch is_meant = (claim_batch)(ramp < count);
    selves = self + (places >> shift) * CLAIM_STEP;
    return !count || claim_several(&c, kind, &selves, &is_meant, (claim_batch *)claims);
}
