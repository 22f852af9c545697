#include "sim/timeline/pieces.h"

#include <sys/param.h>

#include "sim/report/settings.h"

/* The driver does a larger fill with a kernel. */
enum { SMALL_FILL_BYTES = 4096 };
enum { SCHEDULERS = 4, LANES = 32, TILE_MULTIPLY_ADDS = 16 * 16 * 16 };

static const card *const c = &sim_settings.card;

overhead overhead_of_launch(void)
{
    return (overhead){ENGINE_KERNELS, c->launch_ns, c->launch_issue_ns, c->launch_gap_ns};
}

overhead overhead_of_transfer(transfer_size t)
{
    switch (t.route) {
    case ROUTE_UPLOAD:
    case ROUTE_PAGEABLE_UPLOAD:
        return (overhead){ENGINE_UP, c->upload_ns, c->upload_issue_ns, c->upload_gap_ns};
    case ROUTE_ON_DEVICE:
        return (overhead){ENGINE_KERNELS, c->device_copy_ns, c->device_copy_issue_ns,
                          c->device_copy_gap_ns};
    case ROUTE_FILL:
        return t.size_bytes > SMALL_FILL_BYTES
                   ? overhead_of_launch()
                   : (overhead){ENGINE_KERNELS, c->fill_ns, c->fill_issue_ns, c->fill_gap_ns};
    default:
        return (overhead){ENGINE_DOWN, c->download_ns, c->download_issue_ns, c->download_gap_ns};
    }
}

static double longest(const prediction *p, resource first, resource last)
{
    uint64_t ns = 0;
    for (resource r = first; r <= last; r++)
        ns = MAX(ns, p->resource_ns[r]);
    return (double)ns;
}

piece piece_of_grid(const prediction *p)
{
    double ns = MAX((double)p->total_ns - c->launch_ns, 0);
    double blocks_each = (double)p->block_count / c->processors;
    double link_ns = (double)p->resource_ns[RESOURCE_HOST_LINK];
    piece grid = {
        ns,
        {[PART_PLACES] = ns * blocks_each / (double)MAX(p->resident_blocks, 1),
         [PART_PROCESSORS] = longest(p, RESOURCE_ISSUE, RESOURCE_BARRIERS) * MIN(blocks_each, 1),
         [PART_MEMORY] = longest(p, RESOURCE_L2, RESOURCE_ATOMICS),
         [PART_LINK] = link_ns * c->mapped_gb_s / c->duplex_gb_s}};
    for (card_part part = 0; part < PART_COUNT; part++)
        grid.needs_ns[part] = MIN(grid.needs_ns[part], ns);
    return grid;
}

piece piece_of_transfer(transfer_size t)
{
    const double rates[ROUTE_COUNT] = {[ROUTE_UPLOAD] = c->upload_gb_s,
                                       [ROUTE_DOWNLOAD] = c->download_gb_s,
                                       [ROUTE_PAGEABLE_UPLOAD] = c->pageable_upload_gb_s,
                                       [ROUTE_PAGEABLE_DOWNLOAD] = c->pageable_download_gb_s,
                                       [ROUTE_ON_HOST] = c->pageable_download_gb_s,
                                       [ROUTE_ON_DEVICE] = c->device_copy_gb_s,
                                       [ROUTE_FILL] = c->fill_gb_s};
    piece p = {.ns = (double)t.size_bytes / rates[t.route]};
    engine by = overhead_of_transfer(t).engine;
    if (by == ENGINE_KERNELS) {
        p.needs_ns[PART_MEMORY] = p.ns;
    } else if (t.route != ROUTE_ON_HOST) {
        p.needs_ns[by == ENGINE_UP ? PART_UPLOADER : PART_DOWNLOADER] = p.ns;
        p.needs_ns[PART_LINK] = MIN(p.ns, (double)t.size_bytes / c->duplex_gb_s);
    }
    return p;
}

/* A card with doubles at half the rate of floats has tensor cores that make up for it. */
static double multiply_add_cycles(unsigned element_bytes)
{
    double floats = c->instructions[INSTRUCTION_float].cycles,
           doubles = c->instructions[INSTRUCTION_double].cycles;
    if (element_bytes < sizeof(float))
        return c->tensor_cycles / TILE_MULTIPLY_ADDS;
    return (element_bytes > sizeof(float) && doubles > 3 * floats ? doubles : floats) / LANES;
}

/* The library's kernels are not run, so they are taken to work at the card's full speed. */
piece piece_of_library(library_work w)
{
    double arithmetic_ns = w.multiply_adds * multiply_add_cycles(w.element_bytes) / SCHEDULERS /
                           c->processors / c->clock_ghz;
    double memory_ns = w.size_bytes / c->dram_copy_gb_s;
    return (piece){c->dram_latency_ns + arithmetic_ns + memory_ns +
                       (w.pass_count - 1) * c->launch_issue_ns,
                   {[PART_PROCESSORS] = arithmetic_ns, [PART_MEMORY] = memory_ns}};
}
