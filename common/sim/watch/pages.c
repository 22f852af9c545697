/* Closes pages of the program's own memory while the host runs, and opens them for the runtime.
 *
 * Unlike pinned memory, they have no second view. And they may hold anything besides the buffer:
 * the stack, malloc's records, the simulator's own data. So an access beside the buffer is stepped
 * over with no lock and no heap, which is safe only in a process of one thread. */
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>

#include "sim/runtime/watching.h"
#include "sim/watch/unwritten.h"

/* A step costs microseconds, so after this many only whole pages are closed. */
enum { MAX_STEPS = 20000, OPEN = PROT_READ | PROT_WRITE };
enum { MAX_CLOSED_RANGES = 4096, MAX_STEPPED_PAGES = 8 };

typedef struct host_watch {
    volatile bool is_closed;
    bool shares_pages;
    struct closed_range {
        uintptr_t start, end;
        int protection;
    } in_flight[MAX_CLOSED_RANGES]; // Of registered memory.
    size_t in_flight_count;
    unsigned step_count;                  // On the pages of those.
    uintptr_t stepped[MAX_STEPPED_PAGES]; // Open for the present instruction.
    size_t stepped_count;
    unwritten unwritten;
} host_watch;

/* It has pages of its own, as the handler of a fault reads it while the heap's may be closed. */
static host_watch *require_watch(void)
{
    if (!runtime.watch)
        runtime.watch = pages_require(MAX(sizeof(host_watch), SMALLEST_MAPPING_BYTES));
    return runtime.watch;
}

/* Under check, the judge sees what came of such data. */
static unwritten *unwritten_if_watched(void)
{
    bool is_drivers_span = gpu->work && !sim_settings.is_port;
    return !sim_settings.watches_unwritten || is_drivers_span || !system_calls_can_be_caught()
               ? NULL
               : &require_watch()->unwritten;
}

void watch_download(unwritten_source *from, size_t offset, uintptr_t address, uint8_t *bytes,
                    size_t size_bytes)
{
    const uint8_t *marks = from->buffer->memory.marks + offset;
    // They are all alike if each equals the next.
    if (marks[0] == MARK_DEFINED && memcmp(marks, marks + 1, size_bytes - 1) == 0)
        return;
    unwritten *u = unwritten_if_watched();
    if (u)
        unwritten_add_row(u, from, offset, address, bytes, size_bytes);
}

void watch_allocation(const allocation *a)
{
    unwritten *u = unwritten_if_watched();
    if (u)
        unwritten_add_allocation(u, a);
}

static void protect(uintptr_t start, uintptr_t end, int protection)
{
    mprotect((void *)page_of(start), end - page_of(start), protection);
}

static void add_range(void *state, uintptr_t start, uintptr_t end, int protection)
{
    host_watch *w = state;
    struct closed_range *last = &w->in_flight[w->in_flight_count ? w->in_flight_count - 1 : 0];
    if (w->in_flight_count && last->end == start && last->protection == protection)
        last->end = end;
    else if (w->in_flight_count < MAX_CLOSED_RANGES)
        w->in_flight[w->in_flight_count++] = (struct closed_range){start, end, protection};
}

/* Linux cannot call a handler on a closed stack, and one that blocks faults dies of them. */
static bool has_program_handlers(void)
{
    struct sigaction action;
    for (int number = 1; number < SIGSYS; number++)
        if (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_DFL &&
            action.sa_handler != SIG_IGN &&
            (!(action.sa_flags & SA_ONSTACK) || host_code_is_program((uintptr_t)action.sa_handler)))
            return true;
    return false;
}

bool watch_is_wanted(void)
{
    return runtime.watch && unwritten_is_watching(&runtime.watch->unwritten);
}

static void protect_all(const host_watch *w, bool is_closing)
{
    static const int strictest_last[] = {PROT_READ, PROT_NONE};
    for (size_t pass = 0; pass < 2; pass++)
        for (const struct closed_range *r = w->in_flight; r < w->in_flight + w->in_flight_count;
             r++)
            if (r->protection == strictest_last[pass])
                protect(r->start, r->end, is_closing ? r->protection : OPEN);
    for (size_t i = 0; i < UNWRITTEN_PAGES; i++) {
        const unwritten_page *p = &w->unwritten.pages[i];
        if (p->is_closed)
            protect(p->start, p->end, is_closing ? PROT_NONE : OPEN);
    }
}

void watch_close(bool may_share_pages)
{
    if (runtime.is_ending || !(gpu->heap->registered_count || watch_is_wanted()))
        return;
    host_watch *w = require_watch();
    w->shares_pages = may_share_pages && !has_program_handlers();
    w->in_flight_count = w->stepped_count = 0;
    order_list_registered(gpu->order, w->shares_pages && w->step_count < MAX_STEPS, add_range, w);
    if (w->shares_pages)
        unwritten_choose(&w->unwritten);
    w->is_closed = true;
    protect_all(w, true);
}

void watch_open(void)
{
    host_watch *w = runtime.watch;
    if (!w || !w->is_closed)
        return;
    protect_all(w, false);
    w->is_closed = false;
    for (size_t i = 0; i < UNWRITTEN_PAGES; i++)
        w->unwritten.pages[i].is_closed = false;
}

typedef struct {
    bool is_ours, is_shared_with_work;
    int protection; // That it should have from now on.
} page_state;

static page_state state_of(const host_watch *w, uintptr_t page)
{
    page_state s = {.protection = OPEN};
    for (const struct closed_range *r = w->in_flight; r < w->in_flight + w->in_flight_count; r++)
        if (page_of(r->start) <= page && page < r->end) {
            s.is_ours = s.is_shared_with_work = true;
            s.protection &= w->step_count < MAX_STEPS ? r->protection : OPEN;
        }
    for (size_t i = 0; i < UNWRITTEN_PAGES; i++) {
        const unwritten_page *p = &w->unwritten.pages[i];
        if (p->is_closed && page_of(p->start) == page) {
            s.is_ours = true;
            s.protection &= p->steps_left > 0 ? PROT_NONE : OPEN;
        }
    }
    return s;
}

static void judge_work_in_flight(const host_watch *w, uintptr_t address, bool is_write)
{
    for (const struct closed_range *r = w->in_flight; r < w->in_flight + w->in_flight_count; r++)
        if (address >= r->start && address < r->end && (is_write || r->protection == PROT_NONE)) {
            API_CALL();
            const allocation *a = heap_find(gpu->heap, address);
            order_host_uses(gpu->order, a, (byte_range){address - a->address, 1}, is_write,
                            signals_interrupted_stack);
            return;
        }
}

bool watch_fault(uintptr_t address, bool is_write, void *context)
{
    host_watch *w = runtime.watch;
    uintptr_t page = page_of(address);
    page_state s = w && w->is_closed && w->shares_pages ? state_of(w, page) : (page_state){0};
    if (!s.is_ours) {
        if (w && w->is_closed && w->shares_pages) // What it computed may be this very address.
            unwritten_settle(&w->unwritten);
        return false;
    }
    volatile char *catches_calls = &api_thread()->catches_calls, caught = *catches_calls;
    w->step_count += s.is_shared_with_work;
    judge_work_in_flight(w, address, is_write);
    *catches_calls = false;
    protect(page, page + 1, OPEN);
    if (w->stepped_count < MAX_STEPPED_PAGES)
        w->stepped[w->stepped_count++] = page;
    unwritten_fault(&w->unwritten, address, is_write, context);
    instruction_set_stepping(context, true);
    *catches_calls = caught;
    return true;
}

void watch_step(void *context)
{
    host_watch *w = runtime.watch;
    if (!w || !w->is_closed || !w->shares_pages)
        return;
    volatile char *catches_calls = &api_thread()->catches_calls, caught = *catches_calls;
    *catches_calls = false;
    while (w->stepped_count) {
        uintptr_t page = w->stepped[--w->stepped_count];
        protect(page, page + 1, state_of(w, page).protection);
    }
    instruction_set_stepping(context, unwritten_step(&w->unwritten, context));
    *catches_calls = caught;
}
