#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "fast_compact.h"
#include "kit/judge.h"

#define HALF 0x80000000U

typedef struct {
    int n;
    unsigned limit;
    const char *remark;
    int skipped;             // Words between the start of each allocation and of its array.
    int resident_count, lag; // For warpup_overlap_blocks().
} compaction;

static const compaction cases[] = {
    {0, HALF, "", 0, 0, 0},
    {1, UINT_MAX, "", 0, 0, 0},
    {31, HALF, "", 0, 0, 0},
    {33, HALF, "", 0, 0, 0},
    {257, 0, ", none of them kept", 0, 0, 0},
    {1023, HALF, ", in arrays that start 4 bytes into their allocations", 1, 0, 0},
    {16384, UINT_MAX, ", nearly all of them kept", 0, 0, 0},
    {32769, 1U << 19, ", so few of them kept that whole tiles have none", 0, 0, 0},
    {70001, HALF, ", with two blocks at a time and the last block first", 0, 2, 1},
    {150001, 1U << 28, ", with blocks that run at uneven speeds", 0, 16, 8},
    // Over 33 tiles, even of 16384 words, so that a warp's look-back needs a second round.
    {600011, 1U << 26, ", with 64 blocks in step, so that the look-back is long", 0, 64, 1},
    {100003, HALF, "", 0, 0, 0},
};

static void add_case(suite *s, const compaction *c)
{
    trial *t = suite_add(s, "%d word%s%s", c->n, c->n == 1 ? "" : "s", c->remark);
    trial_set_int(t, "n", c->n);
    trial_set_int(t, "limit", (int)c->limit);
    trial_set_int(t, "skipped", c->skipped);
    trial_set_int(t, "resident_count", c->resident_count);
    trial_set_int(t, "lag", c->lag);
    unsigned *words = trial_add_array(t, "words", c->skipped + c->n, sizeof *words);
    words += c->skipped;
    for (int i = 0; i < c->n; i++)
        words[i] = trial_random(t);
    // These are what an answer might compare wrongly, or use to mark a place as empty.
    const unsigned awkward[] = {c->limit, c->limit - 1, 0, UINT_MAX};
    if (c->n > 16)
        memcpy(&words[5], awkward, sizeof awkward);
}

void judge_prepare(suite *s)
{
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        add_case(s, &cases[i]);
}

static int compare_words(const void *a, const void *b)
{
    unsigned x = *(const unsigned *)a, y = *(const unsigned *)b;
    return (x > y) - (x < y);
}

static const unsigned *sorted(trial *t, const unsigned *words, int count)
{
    unsigned *copy = memcpy(trial_scratch(t, count, sizeof *copy), words, count * sizeof *copy);
    qsort(copy, count, sizeof *copy, compare_words);
    return copy;
}

static void judge_words(trial *t, const unsigned *got, const unsigned *want, int count)
{
    int i = 0;
    while (i < count && got[i] == want[i])
        i++;
    if (i == count)
        return;
    judge_fail(t, "kept[%d] should be %u, but is %u", i, want[i], got[i]);
    if (memcmp(sorted(t, got, count), sorted(t, want, count), count * sizeof *got) == 0)
        judge_advise(t, "The right words were kept, but not in their order. A word's place is the "
                        "number of kept words before it, whichever thread or block came first.");
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n"), skipped = trial_int(t, "skipped");
    unsigned limit = (unsigned)trial_int(t, "limit");
    const unsigned *words = trial_array(t, "words");
    unsigned *want = trial_scratch(t, n, sizeof *want);
    int count = keep_below_on_cpu(want, words + skipped, n, limit);
    const unsigned *got = trial_result(t, "kept", skipped + n, sizeof *got);
    if (judge_ints(t, &(comparison){.name = "kept_count", .want = &count, .count = 1}))
        judge_words(t, got + skipped, want, count);
    if (trial_int(t, "resident_count"))
        judge_advise(t, "Here an earlier tile may have published nothing yet, or only its own "
                        "count. Wait for each, and go on until you meet a running total.");
    else
        judge_advise(t, "A word is kept if it is less than %u, as an unsigned number.", limit);
}
