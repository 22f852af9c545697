/* Finds the host blocks that nothing points to, by following every word that could be a pointer. */
#include <dirent.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>
#include <unistd.h>

#include "base/alloc.h"
#include "sim/host/host_heap.h"
#include "sim/host/workers.h"

extern void *__libc_stack_end;

typedef struct {
    host_block *blocks; // By address.
    size_t count;
    bool *is_reached;
    size_t *pending, pending_count;
    size_t sought_count; // Of the program's blocks. With none left, gigabytes may go unread.
} search;

static int by_address(const void *a, const void *b)
{
    uintptr_t left = ((const host_block *)a)->address, right = ((const host_block *)b)->address;
    return (left > right) - (left < right);
}

static int by_serial(const void *a, const void *b)
{
    uint64_t left = ((const host_block *)a)->serial, right = ((const host_block *)b)->serial;
    return (left > right) - (left < right);
}

static int against_block(const void *word, const void *candidate)
{
    uintptr_t address = *(const uintptr_t *)word;
    const host_block *b = candidate;
    return address < b->address ? -1
                                : address != b->address && address - b->address >= b->size_bytes;
}

__attribute__((no_sanitize_address)) static void scan(search *s, uintptr_t start, size_t size_bytes)
{
    const host_block *last = &s->blocks[s->count - 1];
    for (uintptr_t at = (start + 7) & ~(uintptr_t)7;
         s->sought_count && at + 8 <= start + size_bytes; at += 8) {
        uintptr_t word = *(const uintptr_t *)at;
        const host_block *b = word < s->blocks[0].address || word > last->address + last->size_bytes
                                  ? NULL
                                  : bsearch(&word, s->blocks, s->count, sizeof *b, against_block);
        if (b && !s->is_reached[b - s->blocks]) {
            s->is_reached[b - s->blocks] = true;
            s->sought_count -= host_code_is_program(b->caller);
            s->pending[s->pending_count++] = (size_t)(b - s->blocks);
        }
    }
}

static int scan_object(struct dl_phdr_info *object, UNUSED size_t size, void *state)
{
    // What the simulator remembers keeps nothing alive.
    if (strstr(object->dlpi_name, "libwarpup-sim"))
        return 0;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_W)
            scan(state, object->dlpi_addr + segment->p_vaddr, segment->p_memsz);
        else if (segment->p_type == PT_TLS && object->dlpi_tls_data)
            scan(state, (uintptr_t)object->dlpi_tls_data, segment->p_memsz);
    }
    return 0;
}

static void scan_roots(search *s, const heap *h, const ucontext_t *registers, uintptr_t stack)
{
    scan(s, (uintptr_t)&registers->uc_mcontext, sizeof registers->uc_mcontext);
    scan(s, stack, (uintptr_t)__libc_stack_end - stack);
    dl_iterate_phdr(scan_object, s);
    for (const allocation *a = h->first; a; a = a->next)
        if (allocation_is_host_visible(a))
            scan(s, (uintptr_t)a->memory.bytes, a->memory.size_bytes);
}

static bool has_other_threads(void)
{
    DIR *threads = opendir("/proc/self/task");
    int count = 0;
    for (const struct dirent *each; threads && (each = readdir(threads));)
        count += each->d_name[0] != '.';
    if (threads)
        closedir(threads);
    return count > 1 + (int)workers_thread_count() || gettid() != getpid();
}

void host_heap_find_lost(const heap *h, void (*report)(const heap *, const host_block *))
{
    ucontext_t registers = {0};
    getcontext(&registers);
    if (has_other_threads())
        return;
    search s = {0};
    s.blocks = host_heap_snapshot(&s.count);
    s.is_reached = alloc_zeroed(s.count, sizeof *s.is_reached);
    s.pending = alloc_zeroed(s.count, sizeof *s.pending);
    qsort(s.blocks, s.count, sizeof *s.blocks, by_address);
    for (size_t i = 0; i < s.count; i++)
        s.sought_count += host_code_is_program(s.blocks[i].caller);
    if (s.sought_count)
        scan_roots(&s, h, &registers, (uintptr_t)__builtin_frame_address(0));
    while (s.pending_count) {
        const host_block *b = &s.blocks[s.pending[--s.pending_count]];
        scan(&s, b->address, b->size_bytes);
    }
    size_t lost_count = 0;
    for (size_t i = 0; i < s.count; i++)
        if (!s.is_reached[i] && host_code_is_program(s.blocks[i].caller))
            s.blocks[lost_count++] = s.blocks[i];
    qsort(s.blocks, lost_count, sizeof *s.blocks, by_serial);
    for (size_t i = 0; i < lost_count; i++)
        report(h, &s.blocks[i]);
    free(s.blocks);
    free(s.is_reached);
    free(s.pending);
}
