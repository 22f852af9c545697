/* Random kernels, run in the usual way and then with trials on one thread and on several. All must
 * leave the same memory and counts, and find the same races.
 *
 * PROGRAM_COUNT and FIRST_SEED in the environment choose other programs. */
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "generator.h"
#include "sim/checks/checks.h"
#include "sim/checks/races/report.h"
#include "sim/exec/loader.h"
#include "sim/exec/trial.h"
#include "unit.h"

enum { BUFFER_BYTES = 1 << 16, TILE_BYTES = 1 << 13, GRID_BLOCKS = 11, GRID_THREADS = 80 };

typedef struct {
    uint64_t race_hash;
    counters spent;
    uint8_t bytes[BUFFER_BYTES];
} result;

static result *running;
static unsigned long stood_count, shared_count, racy_count;

/* These three take the place of report.c. */
void race_report(const probe *p, const record *earlier, unsigned lane, race_cause cause)
{
    uint64_t parts[] = {p->first_thread + lane, earlier->by.first_thread, earlier->by.set, cause,
                        p->access->op->site->number};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        running->race_hash = running->race_hash * 1000003 + parts[i] + 1;
}

void race_reports_finish(UNUSED race_reports *all, UNUSED const launch *l)
{
}
void race_note_guard(UNUSED const memory_access *a)
{
}

/* So that the workers take turns even on one busy core. */
static void give_way(UNUSED void *state, const block *b)
{
    if (b->launch->worker && b->position % 2)
        sched_yield();
}

static void count_part(void *part_count, UNUSED void *part)
{
    ++*(unsigned *)part_count;
}

static const observer witness = {.block_begin = give_way,
                                 .state_bytes = sizeof(unsigned),
                                 .part = &witness,
                                 .merge = count_part};

static void run(launch_request request, unsigned job_count, result *out)
{
    observers all = {0};
    observers_add(&all, &race_check);
    const costs *spent = observers_add(&all, &cost_counter);
    const unsigned *part_count = observers_add(&all, &witness);
    region *memory = &request.heap->last->memory;
    for (size_t i = 0; i < BUFFER_BYTES; i++)
        memory->bytes[i] = (uint8_t)(i % 4 == 3 ? 0x3f : i * 37 >> 2); // Floats near 1.
    *(running = out) = (result){0};
    request.observers = &all;
    request.trials =
        job_count ? trials_create((trial_settings){job_count, .checks_races = true}) : NULL;
    EXPECT(launch_run(&request) == OUTCOME_COMPLETE, "seed %lu did not run", request.seed);
    memcpy(out->bytes, memory->bytes, BUFFER_BYTES);
    const side_table *sites = costs_by_site(spent);
    for (size_t i = 0; i < sites->count; i++)
        if (sites->entries[i])
            counters_add(&out->spent, sites->entries[i]);
    stood_count += job_count == 1 && *part_count;
    shared_count += *part_count > 1;
    trials_destroy(request.trials);
    observers_destroy(&all);
}

static void compare(const text *ptx, launch_request request)
{
    static result serial, tried;
    module *m = module_load(request.heap, &(module_source){text_string(ptx), ptx->length}, 1, 0);
    if (!EXPECT(!m->ptx.error[0], "%s", m->ptx.error))
        return;
    kernel *k = kernel_prepare(m, 0);
    uint64_t arguments[2] = {request.heap->last->address};
    request.kernel = k;
    request.arguments = (region){(uint8_t *)arguments, .size_bytes = sizeof arguments[0]};
    run(request, 0, &serial);
    racy_count += serial.race_hash != 0;
    for (unsigned job_count = 1; job_count <= 3; job_count += 2) {
        run(request, job_count, &tried);
        EXPECT(!memcmp(&serial, &tried, sizeof tried), "with seed %lu, %u jobs changed the %s",
               request.seed, job_count, serial.race_hash != tried.race_hash ? "races" : "results");
    }
    free(k->name);
    free(k->shared);
    free(k);
    pool_free(&m->memory);
    free(m);
}

static unsigned below(uint64_t *state, unsigned limit)
{
    *state = *state * 6364136223846793005 + 1442695040888963407;
    return (unsigned)(*state >> 33) % limit;
}

/* Mostly each thread keeps to its own place. Now and then it takes another's, or another size. */
static void write_address(uint64_t *state, bool is_shared, unsigned place_bytes, text *out)
{
    static const char *const others[] = {"xor.b32 %x, %thread, 1",  "xor.b32 %x, %thread, 32",
                                         "add.u32 %x, %thread, 1",  "shr.u32 %x, %thread, 2",
                                         "sub.u32 %x, 79, %thread", "add.u32 %x, %thread, 13",
                                         "and.b32 %x, %thread, 15", "and.b32 %x, %thread, 96"};
    unsigned other = below(state, 4 * COUNT_OF(others));
    text_printf(out, "%s;\n", other < COUNT_OF(others) ? others[other] : "mov.u32 %x, %thread");
    if (!is_shared)
        text_printf(out, "mad.lo.u32 %%x, %%block, %u, %%x;\n",
                    below(state, 20) ? GRID_THREADS + 48 : GRID_THREADS * below(state, 2));
    text_printf(out,
                is_shared ? "mad.lo.u32 %%s, %%x, %u, %%tile;\n"
                          : "mad.wide.u32 %%g, %%x, %u, %%buffer;\n",
                place_bytes);
}

static void write_access(uint64_t *state, unsigned place_bytes, text *out)
{
    static const char *const forms[][3] = {{"", ".u8", "%v"},
                                           {"", ".u16", "%v"},
                                           {"", ".u32", "%v"},
                                           {".v2", ".u32", "{%v, %w}"},
                                           {".v4", ".u32", "{%v, %w, %y, %z}"}};
    bool is_shared = below(state, 2);
    unsigned shift = (unsigned)__builtin_ctz(place_bytes);
    shift = below(state, 4) ? shift : below(state, shift + 1);
    const char *const *form = forms[shift], *space = is_shared ? "shared" : "global";
    write_address(state, is_shared, place_bytes, out);
    for (unsigned count = 1 + below(state, 2); count-- > 0;) {
        unsigned offset = below(state, place_bytes >> shift) << shift;
        offset += 48 + (below(state, 12) ? 0 : place_bytes);
        if (below(state, 2))
            text_printf(out, "ld.%s%s%s %s, [%%%c+%u];\nmad.lo.u32 %%sum, %%sum, 31, %%v;\n", space,
                        form[0], form[1], form[2], *space, offset);
        else
            text_printf(out, "add.u32 %%v, %%sum, %%block;\nst.%s%s%s [%%%c+%u], %s;\n", space,
                        form[0], form[1], *space, offset, form[2]);
    }
}

/* The result of each depends on the order. */
static void write_atomic(uint64_t *state, text *out)
{
    static const char *const forms[] = {
        "cvt.rn.f32.u32 %v, %sum;\nred.global.add.f32 [%g], %v", "red.global.add.u32 [%g], %sum",
        "atom.global.exch.b32 %dropped, [%g], %block", "atom.global.inc.u32 %sum, [%g], 1000"};
    text_printf(out, "and.b32 %%x, %%sum, 7;\nmad.wide.u32 %%g, %%x, 4, %%buffer;\n");
    text_printf(out, "add.u64 %%g, %%g, %u;\n%s;\n", below(state, 10) ? BUFFER_BYTES - 64 : 48,
                forms[below(state, COUNT_OF(forms))]);
}

static void write_grid_program(uint64_t seed, text *out)
{
    uint64_t state = seed * 0x9e3779b97f4a7c15;
    unsigned place_bytes = below(&state, 2) ? 4 : 1U << below(&state, 5);
    text_printf(
        out,
        ".version 8.7\n.target sm_90\n.address_size 64\n.file 1 \"random.cu\"\n"
        ".visible .entry random(.param .u64 memory)\n{\n.shared .align 16 .b8 tile[%d];\n"
        ".reg .b32 %%v, %%w, %%x, %%y, %%z, %%s, %%sum, %%tile, %%thread, %%block, %%dropped;\n"
        ".reg .b64 %%buffer, %%g;\n.reg .pred %%p;\nld.param.u64 %%buffer, [memory];\n"
        "mov.u32 %%tile, tile;\nmov.u32 %%block, %%ctaid.x;\nmov.u32 %%thread, %%tid.x;\n"
        "mad.lo.u32 %%sum, %%block, 1000, %%thread;\n",
        TILE_BYTES);
    for (unsigned line = 1, count = 2 + below(&state, 8); line <= count; line++) {
        unsigned kind = below(&state, 10);
        text_printf(out, ".loc 1 %u 1\n", line);
        if (kind > 3 && !below(&state, 4))
            text_printf(out, "setp.gt.u32 %%p, %%thread, %u;\n@%%p bra END%u;\n",
                        below(&state, GRID_THREADS), line);
        if (kind < 3)
            text_printf(out, "bar.sync 0;\n");
        else if (kind == 3)
            text_printf(out, "bar.warp.sync -1;\n");
        else if (kind == 4)
            write_atomic(&state, out);
        else
            write_access(&state, place_bytes, out);
        text_printf(out, "END%u:\n", line);
    }
    text_printf(out,
                "mad.lo.u32 %%x, %%block, %d, %%thread;\nmad.wide.u32 %%g, %%x, 4, %%buffer;\n"
                "st.global.u32 [%%g+%d], %%sum;\nret;\n}\n",
                GRID_THREADS, BUFFER_BYTES / 2);
}

static void write_signalling_program(uint64_t seed, text *out)
{
    static program p;
    for (uint64_t attempt = 0; !attempt || p.cluster_size > 1; attempt++)
        program_generate(&p, seed + (attempt << 32));
    program_write_ptx(&p, out);
}

static unsigned long setting(const char *name, unsigned long usual)
{
    const char *given = getenv(name);
    return given ? strtoul(given, NULL, 10) : usual;
}

static void compare_many(void (*write)(uint64_t, text *), uint32_t blocks, uint32_t threads)
{
    static heap memory;
    heap_allocate(&memory, ALLOCATION_DEVICE, BUFFER_BYTES, NULL);
    launch_request request = {.grid = {blocks, 1, 1},
                              .block = {threads, 1, 1},
                              .instruction_limit = 10000000,
                              .heap = &memory};
    unsigned long first = setting("FIRST_SEED", 1), count = setting("PROGRAM_COUNT", 800);
    stood_count = shared_count = racy_count = 0;
    for (request.seed = first; request.seed < first + count && expect_failed_count < 10;
         request.seed++) {
        text ptx = {0};
        write(request.seed, &ptx);
        compare(&ptx, request);
        text_free(&ptx);
    }
    printf("Of %lu programs %lu race. The trial stood for %lu, and on several threads for %lu\n",
           count, racy_count, stood_count, shared_count);
    EXPECT(count < 100 || (racy_count > count / 10 && stood_count > count / 40 && shared_count),
           "too few programs are of one of those kinds");
}

TEST(trials_change_nothing_for_threads_that_share_arrays)
{
    compare_many(write_grid_program, GRID_BLOCKS, GRID_THREADS);
}

TEST(trials_change_nothing_for_threads_that_signal)
{
    compare_many(write_signalling_program, BLOCKS, THREADS);
}
