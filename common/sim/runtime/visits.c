#include "sim/runtime/visits.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/alloc.h"
#include "sim/checks/order.h"
#include "sim/runtime/api.h"
#include "sim/runtime/ledger.h"

/* A fault does not tell the width of its access, so each read counts as a word. Past this many, the
 * host is taken to be reading the whole buffer. Faults are slow, so writes have a limit too. */
enum { WORD_BYTES = 4, MANY_READS = 256, MANY_WRITES = 4096 };

typedef struct {
    allocation *buffer;
    unsigned read_count, write_count;
} visited;

static visited *watched;
static size_t watched_count;

static visited *find(const allocation *a)
{
    for (size_t i = 0; i < watched_count; i++)
        if (watched[i].buffer == a)
            return &watched[i];
    return NULL;
}

static void protect(const allocation *a, int protection)
{
    mprotect((void *)(uintptr_t)a->address, a->memory.size_bytes, protection);
}

static void forget(allocation *a)
{
    visited *v = find(a);
    if (!v)
        return;
    protect(a, PROT_READ | PROT_WRITE);
    if (a->in_flight)
        order_guard_again();
    *v = watched[--watched_count];
}

static void note_access(const memory_access *access)
{
    static bool is_listening;
    allocation *a = access->allocation;
    if (!a || a->kind != ALLOCATION_MANAGED || access->op->kind == OP_LOAD ||
        !ledger_is_in_span() || find(a))
        return;
    if (!is_listening)
        heap_on_free(forget);
    is_listening = true;
    *ARRAY_PUSH(watched, watched_count) = (visited){.buffer = a};
}

const observer visit_check = {.before_access = note_access};

void visits_watch(void)
{
    for (size_t i = 0; i < watched_count; i++)
        if (!watched[i].buffer->in_flight)
            protect(watched[i].buffer, PROT_NONE);
}

bool visits_host_fault(uint64_t address, bool is_write, host_stack *(*where)(void))
{
    uint64_t page = address - address % (size_t)getpagesize();
    allocation *a = heap_find(page);
    visited *v = find(a);
    if (!v)
        return false;
    mprotect((void *)(uintptr_t)page, 1, PROT_READ | PROT_WRITE);
    v->write_count += is_write;
    v->read_count += !is_write;
    bool reads_all = v->read_count > MANY_READS;
    if (!is_write) {
        api_set_caller(where());
        ledger_spend(COUNTER_BYTES_TO_HOST, reads_all ? a->memory.size_bytes : WORD_BYTES);
    }
    if (reads_all || v->write_count > MANY_WRITES)
        forget(a);
    return true;
}

void visits_end(void)
{
    while (watched_count)
        forget(watched[0].buffer);
}
