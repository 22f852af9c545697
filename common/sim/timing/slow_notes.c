/* The words of `slow` notes. Their lines are short, since they end a page of 80 columns. */
#include "sim/timing/slow_notes.h"

#include <math.h>
#include <string.h>

#include "findings/time_words.h"
#include "sim/checks/findings.h"

#define LEAST_SHARE_OF_ALL 0.02
enum { MANY_LAUNCHES = 20 };

/* In a message, # is the amount and @ the kind of access. */
static const struct {
    const char *topic, *message, *advice;
} words[SLOW_CAUSE_COUNT] = {
    [SLOW_SCATTERED] = {TOPIC_LAYOUT, "these @ move # times the bytes that they use",
                        "Memory comes in sectors of 32 bytes. Have neighbouring threads touch\n"
                        "neighbouring bytes."},
    [SLOW_BANKS] =
        {TOPIC_COOPERATION, "these @ in shared memory take # times the passes that they need",
         "Threads of a warp that want different words of one bank take turns. Word i is\n"
         "in bank i % 32, so a row of 33 floats often helps."},
    [SLOW_CONSTANT] =
        {TOPIC_NONE, "these loads from constant memory are split # ways",
         "It serves one address at a time. A table that each thread indexes belongs in\n"
         "shared or global memory."},
    [SLOW_ATOMICS] = {TOPIC_COOPERATION, "these atomics queue for a few places in memory",
                      "Add up within each warp or block first, and make one atomic for all of it."},
    [SLOW_SHARED_ATOMICS] =
        {TOPIC_COOPERATION, "a warp takes # turns at these atomics in shared memory",
         "Its threads want the same words. Add up within each thread or warp first."},
    [SLOW_LOCAL] = {TOPIC_NONE,
                    "a thread's array is in local memory, which is as far away as global",
                    "It can stay in registers only if every index is known when it is compiled."},
    [SLOW_DIVERGENT] = {TOPIC_MEASURING, "only # of a warp's 32 threads are at work here",
                        "A warp runs every path that any of its threads takes. Give neighbouring\n"
                        "threads like work, as by sorting it."},
    [SLOW_DOUBLES] = {TOPIC_NONE, "this turns floats into doubles, and works in those",
                      "If floats will do, write 0.5f for 0.5, and powf for pow."},
    [SLOW_FEW_BLOCKS] = {TOPIC_MEASURING, "a grid of # leaves most of the card idle",
                         "Nothing fills the time in which a warp waits. If the work can be split\n"
                         "further, start more threads: hundreds of blocks, or thousands."},
    [SLOW_SMALL_BLOCKS] =
        {TOPIC_MEASURING, "blocks of # do too little to keep the card busy",
         "It starts and holds only so many blocks. Make them larger, or give each\n"
         "thread several elements."},
    [SLOW_MUCH_SHARED] =
        {TOPIC_MEASURING, "a processor holds only # of this kernel, for lack of shared memory",
         "Too few are left to fill each other's waits. Use less for each thread, or\n"
         "give each thread several loads at once."},
    [SLOW_MANY_REGISTERS] =
        {TOPIC_MEASURING, "a processor holds only # of this kernel, for lack of registers",
         "Too few are left to fill each other's waits. Keep fewer values alive at\n"
         "once, or set __launch_bounds__."},
    [SLOW_MANY_LAUNCHES] =
        {TOPIC_MEASURING, "these launches take longer to start than to run",
         "Do several steps or several arrays in one launch, or replay them as a graph."},
};

bool slow_note_is_worth_reading(const slow_note *n, double all_ns)
{
    return place_is_users(n->worst->at) && n->saved_ns >= SLOW_LEAST_SHARE * n->total_ns &&
           n->saved_ns >= LEAST_SHARE_OF_ALL * all_ns &&
           (n->cause != SLOW_MANY_LAUNCHES || n->launch_count >= MANY_LAUNCHES);
}

static const char *amount_in_words(pool *p, const slow_note *n)
{
    double amount = n->worst->amount;
    if (n->cause == SLOW_DIVERGENT)
        return pool_format(p, "%.0f", amount > 0 ? 32 / amount : 0);
    if (n->cause < SLOW_FEW_BLOCKS)
        return pool_format(p, "%g", amount < 4 ? round(10 * amount) / 10 : round(amount));
    const char *unit = n->cause == SLOW_FEW_BLOCKS     ? "block"
                       : n->cause == SLOW_SMALL_BLOCKS ? "thread"
                                                       : "warp";
    return pool_format(p, "%.0f %s%s", amount, unit, text_plural((unsigned long long)amount));
}

void slow_note_make(const slow_note *n)
{
    pool p = {0};
    const char *message = pool_replace(&p, words[n->cause].message, "#", amount_in_words(&p, n));
    double step_ns = pow(10, floor(log10(n->saved_ns)) - 1); // Two digits are all that is known.
    const char *saved = pool_replace(&p, time_in_words(&p, step_ns * floor(n->saved_ns / step_ns)),
                                     ".0 ", " "),
               *total = time_in_words(&p, n->total_ns);
    bool has_one_unit = strcmp(strchr(saved, ' '), strchr(total, ' ')) == 0;
    findings_set_kernel(n->kernel); // A suppression may name it.
    finding *f =
        finding_about(words[n->cause].topic, finding_open_another(KIND_SLOW, n->worst->at));
    findings_set_kernel(NULL);
    finding_say(f, "%s: about %.*s of the %s",
                n->worst->accesses ? pool_replace(&p, message, "@", n->worst->accesses) : message,
                (int)strcspn(saved, has_one_unit ? " " : ""), saved, total);
    finding_note(f, "%s", words[n->cause].advice);
    if (n->worst->other_line_count)
        finding_note(f, "The cost includes %u more line%s like it.", n->worst->other_line_count,
                     text_plural(n->worst->other_line_count));
    finding_note(f, "Predicted for %lu launch%s of %s.", n->launch_count,
                 n->launch_count == 1 ? "" : "es", n->kernel);
    pool_free(&p);
}
