#include "cli/hints.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/files.h"
#include "check/notebook.h"
#include "check/terminal.h"
#include "cli/workspace.h"

/* An exercise's hints are written for its starter. These are for a student who has moved on. */
static const struct {
    const char *kind, *nudge;
} nudges[] = {
    {"build-error", "Nothing can run until the file builds. Mend the first error only, and look at "
                    "the line above it too."},
    {"host-access", "Say of each pointer on that line whether it points to the host or the device. "
                    "Host code can follow only the first kind."},
    {"host-pointer", "Trace that pointer back from the launch. Did it come from cudaMalloc? Did "
                     "every pointer inside what it points to?"},
    {"null-pointer", "Which line was meant to set that pointer? Does it run, and does it set this "
                     "variable or a copy?"},
    {"out-of-bounds", "Work out the index by hand for the thread that is named. Should that thread "
                      "be doing anything? Is the buffer as large as you think?"},
    {"misaligned", "An address must be a multiple of the size of what is read there. Look at "
                   "casts, and at offsets in bytes."},
    {"use-after-free", "Find the last use of that buffer, and free it after that."},
    {"bad-free",
     "Pair each free with its allocation: the same pointer, the matching function, and only once."},
    {"leak", "List what you allocate. Then follow each way out of the function, and tick off what "
             "it frees."},
    {"uninitialized", "New memory holds rubbish, not zeros. Which thread or copy was meant to "
                      "write that element first?"},
    {"bad-copy", "Read the copy aloud: to where, from where, how many bytes, in which direction. "
                 "Both ends must already exist."},
    {"bad-argument", "Work out each argument of that call by hand, for the case that is named."},
    {"bad-launch", "Work out both numbers between <<< and >>> for the case that is named. Neither "
                   "may be 0, and a block has at most 1024 threads."},
    {"race", "Two threads touch one place, and nothing says which goes first. Can each have a "
             "place of its own? If not, what would put them in order?"},
    {"divergent-barrier",
     "Which threads reach that line, and which do not? All that it waits for must arrive."},
    {"missing-sync", "A launch or an asynchronous copy returns before its work is done. What waits "
                     "for it before this line?"},
    {"no-progress", "For each loop, name what changes on every turn and what ends it. Try that on "
                    "the case that is named."},
    {"crash", "Look at the host's pointers and array sizes in the case that is named, and at what "
              "the program printed."},
    {"wrong-result",
     "Take the inputs above, and follow your code on paper for the first wrong value."},
    {"over-budget",
     "The results are right, and only the cost is left. Start with the line that spent most."},
    {"not-on-gpu",
     "The results are right, but kernels must make them, with the work spread over many threads."},
};

static void print_nudge(cli *c, const verdict *v)
{
    const char *kind = v->found.items[0].kind;
    if (strcmp(kind, v->subject->starter_fails) == 0)
        return;
    for (size_t i = 0; i < COUNT_OF(nudges); i++) {
        if (strcmp(kind, nudges[i].kind) != 0)
            continue;
        const char *manual = setup_nearest_copy(&c->memory, &c->site, "docs/findings.md");
        terminal_print(stdout, STYLE_BOLD, "First, the %s finding\n", kind);
        terminal_print_lines(stdout, 2, nudges[i].nudge);
        terminal_print(stdout, STYLE_PLAIN, "  More: %s#%s\n\n", path_from(manual, c->site.here),
                       kind);
    }
}

static size_t step_of(cli *c, const exercise *x)
{
    size_t step = strtoul(notebook_read(&c->memory, &c->site, "hints", x->id), NULL, 10);
    return step < x->hints.count ? step : x->hints.count;
}

static void remember(cli *c, const exercise *x, size_t step)
{
    if (step == step_of(c, x))
        return;
    const char *trouble =
        notebook_write(&c->memory, &c->site, "hints", x->id, pool_format(&c->memory, "%zu", step));
    if (trouble)
        terminal_print(stderr, STYLE_PLAIN, "warpup: the hint's step was not saved: %s\n", trouble);
}

void hints_give(cli *c, const verdict *v, size_t step)
{
    const exercise *x = v->subject;
    if (v->found.count)
        print_nudge(c, v);
    if (step == 0)
        step = step_of(c, x) + 1;
    if (step > x->hints.count)
        step = x->hints.count;
    for (size_t i = 0; i < step; i++) {
        terminal_print(stdout, i + 1 == step ? STYLE_BOLD : STYLE_DIM, "Hint %zu of %zu\n", i + 1,
                       x->hints.count);
        terminal_print_lines(stdout, 2, x->hints.items[i]);
        printf("\n");
    }
    if (step < x->hints.count)
        printf("Try that, and ask again if you need the next.\n");
    else if (!workspace_solution(c, x))
        printf("That was the last.\n");
    else
        terminal_print(stdout, STYLE_PLAIN, "That was the last. To see ours beside yours: %s\n",
                       report_command(&c->report, "solution", x));
    remember(c, x, step);
}

void hints_forget(cli *c, const exercise *x)
{
    remember(c, x, 0);
}
