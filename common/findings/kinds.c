#include "findings/kinds.h"

#include <string.h>

/* Results are void where they rest on memory that is unwritten or freed, or on work in flight,
 * which the simulator happens to finish at once. */
const kind_row kinds[KIND_COUNT] = {
    [KIND_HOST_ACCESS] = {"host-access", TOPIC_DEVICE_MEMORY, EFFECT_VOIDS_RESULTS,
                          "Say of each pointer on that line whether it points to the host or the "
                          "device. Host code can follow only the first kind."},
    [KIND_HOST_POINTER] = {"host-pointer", TOPIC_DEVICE_MEMORY, EFFECT_VOIDS_RESULTS,
                           "Trace that pointer back from the launch. Did it come from cudaMalloc? "
                           "Did every pointer inside what it points to?"},
    [KIND_NULL_POINTER] = {"null-pointer", TOPIC_DEVICE_MEMORY, EFFECT_VOIDS_RESULTS,
                           "Which line was meant to set that pointer? Does it run, and does it set "
                           "this variable or a copy?"},
    [KIND_OUT_OF_BOUNDS] = {"out-of-bounds", TOPIC_BOUNDS_GUARD, EFFECT_FAILS,
                            "Work out the index by hand for the thread that is named. Should that "
                            "thread be doing anything? Is the buffer as large as you think?"},
    [KIND_STACK_OVERFLOW] = {"stack-overflow", TOPIC_NONE, EFFECT_VOIDS_RESULTS,
                             "How deep do the calls go in the case that is named, and how many "
                             "bytes of local arrays does each hold? Would a loop do?"},
    [KIND_MISALIGNED] = {"misaligned", TOPIC_LAYOUT, EFFECT_VOIDS_RESULTS,
                         "An address must be a multiple of the size of what is read there. Look at "
                         "casts, and at offsets in bytes."},
    [KIND_USE_AFTER_FREE] = {"use-after-free", TOPIC_DEVICE_MEMORY, EFFECT_VOIDS_RESULTS,
                             "Find the last use of that buffer, and free it after that."},
    [KIND_BAD_FREE] = {"bad-free", TOPIC_DEVICE_MEMORY, EFFECT_FAILS,
                       "Pair each free with its allocation: the same pointer, the matching "
                       "function, and only once."},
    [KIND_LEAK] = {"leak", TOPIC_DEVICE_MEMORY, EFFECT_FAILS,
                   "List what you allocate. Then follow each way out of the function, and tick off "
                   "what it frees."},
    [KIND_UNINITIALIZED] = {"uninitialized", TOPIC_DEVICE_MEMORY, EFFECT_VOIDS_RESULTS,
                            "New memory holds rubbish, not zeros. Which thread or copy was meant "
                            "to write that element first?"},
    [KIND_BAD_COPY] = {"bad-copy", TOPIC_DEVICE_MEMORY, EFFECT_FAILS,
                       "Read the copy aloud: to where, from where, how many bytes, in which "
                       "direction. Both ends must already exist."},
    [KIND_BAD_ARGUMENT] =
        {"bad-argument", TOPIC_DEVICE_MEMORY, EFFECT_FAILS,
         "Work out each argument of that call by hand, for the case that is named."},
    [KIND_BAD_LAUNCH] = {"bad-launch", TOPIC_LAUNCH, EFFECT_FAILS,
                         "Work out both numbers between <<< and >>> for the case that is named. "
                         "Neither may be 0, and a block has at most 1024 threads."},
    [KIND_BAD_ARITHMETIC] = {"bad-arithmetic", TOPIC_NONE, EFFECT_VOIDS_RESULTS,
                             "When is that divisor 0? Decide what the result should be then."},
    [KIND_BAD_COMPARATOR] = {"bad-comparator", TOPIC_THRUST, EFFECT_FAILS,
                             "What does your comparison say of two equal elements? It must say "
                             "that neither comes first."},
    [KIND_RACE] = {"race", TOPIC_COOPERATION, EFFECT_FAILS,
                   "Two threads touch one place, and nothing says which goes first. Can each have "
                   "a place of its own? If not, what would put them in order?"},
    [KIND_DIVERGENT_BARRIER] =
        {"divergent-barrier", TOPIC_COOPERATION, EFFECT_FAILS,
         "Which threads reach that line, and which do not? All that it waits for must arrive."},
    [KIND_MISSING_SYNC] = {"missing-sync", TOPIC_STREAMS, EFFECT_VOIDS_RESULTS,
                           "A launch or an asynchronous copy returns before its work is done. What "
                           "waits for it before this line?"},
    [KIND_NO_PROGRESS] = {"no-progress", TOPIC_NONE, EFFECT_VOIDS_RESULTS,
                          "For each loop, name what changes on every turn and what ends it. Try "
                          "that on the case that is named."},
    [KIND_UNSUPPORTED] = {"unsupported", TOPIC_NONE, EFFECT_CANNOT_JUDGE, NULL},
    [KIND_BUILD_ERROR] = {"build-error", TOPIC_NONE, EFFECT_VOIDS_RESULTS,
                          "Nothing can run until the file builds. Mend the first error only, and "
                          "look at the line above it too."},
    [KIND_CRASH] = {"crash", TOPIC_NONE, EFFECT_VOIDS_RESULTS,
                    "Look at the host's pointers and array sizes in the case that is named, and at "
                    "what the program printed."},
    [KIND_WRONG_RESULT] =
        {"wrong-result", TOPIC_NONE, EFFECT_FAILS,
         "Take the inputs above, and follow your code on paper for the first wrong value."},
    [KIND_OVER_BUDGET] =
        {"over-budget", TOPIC_NONE, EFFECT_FAILS,
         "The results are right, and only the cost is left. Start with the line that spent most."},
    [KIND_NOT_ON_GPU] = {"not-on-gpu", TOPIC_NONE, EFFECT_FAILS,
                         "The results are right, but kernels must make them, with the work spread "
                         "over many threads."},
    [KIND_NOT_A_NUMBER] = {"not-a-number", TOPIC_NONE, EFFECT_NOTE, NULL},
    [KIND_SUSPICIOUS] = {"suspicious", TOPIC_NONE, EFFECT_NOTE, NULL},
    [KIND_OFF_TOPIC] = {"off-topic", TOPIC_NONE, EFFECT_NOTE, NULL},
    [KIND_SLOW] = {"slow", TOPIC_NONE, EFFECT_NOTE, NULL},
};

bool kind_named(const char *name, finding_kind *kind)
{
    for (*kind = 0; *kind < KIND_COUNT; ++*kind)
        if (strcmp(name, kinds[*kind].name) == 0)
            return true;
    return false;
}
