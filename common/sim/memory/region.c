#include "sim/memory/region.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/alloc.h"
#include "sim/memory/short_runs.h"
#include "sim/report/settings.h"

static void *pages_reserve(size_t size_bytes)
{
    if (size_bytes < SMALLEST_MAPPING_BYTES)
        return calloc(size_bytes ? size_bytes : 1, 1);
    void *pages = mmap(NULL, size_bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

uintptr_t page_of(uintptr_t address)
{
    return address - address % (size_t)getpagesize();
}

size_t pages_limit_bytes(void)
{
    struct rlimit data, addresses;
    getrlimit(RLIMIT_DATA, &data);
    getrlimit(RLIMIT_AS, &addresses);
    return data.rlim_cur < addresses.rlim_cur ? data.rlim_cur : addresses.rlim_cur;
}

void *pages_require(size_t size_bytes)
{
    void *pages = pages_reserve(size_bytes);
    if (pages || pages_limit_bytes() == SIZE_MAX)
        return alloc_or_exit(pages);
    fprintf(stderr,
            "warpup: the simulator reached the memory limit of %zu MiB that it runs under\n",
            pages_limit_bytes() >> 20);
    _Exit(3);
}

void pages_release(void *pages, size_t size_bytes)
{
    if (size_bytes < SMALLEST_MAPPING_BYTES)
        free(pages);
    else if (pages)
        munmap(pages, size_bytes);
}

bool region_create(region *r, size_t size_bytes)
{
    bool has_marks = !sim_settings.checks_only_memory;
    *r = (region){pages_reserve(size_bytes), has_marks ? pages_reserve(size_bytes) : NULL,
                  .size_bytes = size_bytes};
    if (r->bytes && (r->marks || !has_marks))
        return true;
    region_destroy(r);
    return false;
}

void region_destroy(region *r)
{
    pages_release(r->bytes, r->size_bytes);
    pages_release(r->marks, r->size_bytes);
    r->bytes = r->marks = NULL;
}

void region_survey(region *r, size_t limit_bytes)
{
    enum { STRIDE_BYTES = 128 };
    size_t at = r->defined_bytes, end = r->marks ? at + MIN(limit_bytes, r->size_bytes - at) : at;
    while (at < end && short_is_all(r->marks + at, MARK_DEFINED, MIN(STRIDE_BYTES, end - at)))
        at += MIN(STRIDE_BYTES, end - at);
    r->defined_bytes = at;
}

void region_define(region *r, size_t offset, size_t size_bytes)
{
    if (r->marks)
        memset(r->marks + offset, MARK_DEFINED, size_bytes);
}

void region_write(region *r, size_t offset, const void *from, size_t size_bytes)
{
    memmove(r->bytes + offset, from, size_bytes);
    region_define(r, offset, size_bytes);
}

void region_copy(region *to, size_t to_offset, const region *from, size_t from_offset,
                 size_t size_bytes)
{
    memmove(to->bytes + to_offset, from->bytes + from_offset, size_bytes);
    if (from_offset + size_bytes > from->defined_bytes)
        region_doubt(to, to_offset);
    if (to->marks && from->marks)
        memmove(to->marks + to_offset, from->marks + from_offset, size_bytes);
    else
        region_define(to, to_offset, size_bytes);
}
