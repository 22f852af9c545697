/* Which readings a program subtracts cannot be seen. But those that time something come in pairs,
 * from two lines. So two with a launch between them are taken for a pair if an even number follow:
 * a seed that comes before a timed loop has one more after it. A line that is read again and again
 * is a timeout's. */
#include "sim/runtime/host_clocks.h"

#include <dlfcn.h>
#include <sys/time.h>

#include "sim/runtime/api.h"

/* Finding a reading's line takes a microsecond, so it is left out in long runs of them. */
enum { PLACED_READINGS = 64 };

enum { CLOCK_OF_CPU, CLOCK_OF_DAY, CLOCK_OF_REAL_TIME, CLOCK_OF_OTHERS, CLOCK_KINDS };

/* Two readings with a launch between them. */
typedef struct {
    host_stack *start, *stop; // The second is NULL if there is no such interval.
    bool is_awaited;
    bool is_evident; // It holds only launches, and seems to be one of a row of phases.
} interval;

typedef struct {
    uint64_t reading_count, idle_count;
    bool has_launch, has_other, follows_other; // The first two are since the last reading.
    host_stack *last;
    interval latest, evident, by_parity[2]; // The first is among the others once it has stood.
} clock_use;

static struct {
    clock_use uses[CLOCK_KINDS];
    // The C library's functions. Another library's constructor may call one before ours has run.
    __typeof__(clock_gettime) *clock_gettime;
    __typeof__(gettimeofday) *gettimeofday;
    __typeof__(clock) *clock;
} host_clocks;

void host_clocks_watch(void)
{
    api_thread()->has_watched_clocks = true;
}

void host_clocks_see(bool is_launch)
{
    if (!api_thread()->has_watched_clocks)
        return;
    for (clock_use *u = host_clocks.uses; u < host_clocks.uses + CLOCK_KINDS; u++) {
        u->has_launch |= is_launch;
        u->has_other |= !is_launch;
        u->idle_count = 0;
    }
}

static void keep_latest(clock_use *u)
{
    interval *kept = u->latest.is_evident ? &u->evident : &u->by_parity[u->reading_count % 2];
    if (u->latest.stop && (!kept->stop || (kept->is_awaited && !u->latest.is_awaited)))
        *kept = u->latest;
    u->latest = (interval){0};
}

static void place_reading(clock_use *u)
{
    API_CALL();
    host_stack *now = api_caller();
    if (now == u->last)
        u->latest = (interval){0};
    keep_latest(u);
    if (u->has_launch && u->reading_count && now != u->last)
        u->latest = (interval){u->last, now, device_has_waited_for(gpu, &gpu->kernel_clock),
                               !u->has_other && (u->reading_count == 1 || u->follows_other)};
    u->last = now;
}

static void see_reading(int kind)
{
    clock_use *u = &host_clocks.uses[kind];
    if (!api_thread()->has_watched_clocks || api_name())
        return;
    if (u->idle_count++ < PLACED_READINGS)
        place_reading(u);
    else
        u->last = NULL;
    u->follows_other = u->has_other && !u->has_launch && u->reading_count;
    u->has_launch = u->has_other = false;
    u->reading_count++;
}

static bool report(interval timed)
{
    place at = host_stack_place(timed.stop);
    if (!place_is_users(at))
        return false;
    finding *f = finding_about(TOPIC_MEASURING, finding_open(KIND_SUSPICIOUS, at));
    finding_say(f, "launches are timed by the host's clock, which here shows how long the "
                   "simulator took, and not a card");
    if (!timed.is_awaited)
        finding_note(f, "On a card it would be wrong too: a launch returns at once, and nothing "
                        "has waited for the kernel by this line.");
    if (timed.start && !place_equal(at, host_stack_place(timed.start)))
        finding_note(f, "The clock was started at %s.", place_name(host_stack_place(timed.start)));
    finding_note(f, "Put cudaEventRecord before and after, call cudaEventSynchronize, and ask "
                    "cudaEventElapsedTime. Here that gives the time predicted for a card.");
    return true;
}

void host_clocks_conclude(void)
{
    for (clock_use *u = host_clocks.uses; u < host_clocks.uses + CLOCK_KINDS; u++) {
        keep_latest(u);
        interval paired = u->by_parity[u->reading_count % 2];
        bool prefers_pair = paired.stop && (!u->evident.stop || !paired.is_awaited);
        if ((paired.stop || u->evident.stop) && report(prefers_pair ? paired : u->evident))
            return;
    }
}

/* ---- In place of the C library's. chrono and omp_get_wtime call the first. ---- */

#define FIND_ORIGINAL(name) \
    if (!host_clocks.name)  \
    *(void **)&host_clocks.name = dlsym(RTLD_NEXT, #name)

EXPORTED int watched_gettime(clockid_t id, struct timespec *now) __asm__("clock_gettime");
EXPORTED int watched_timeofday(struct timeval *now, void *zone) __asm__("gettimeofday");
EXPORTED clock_t watched_clock(void) __asm__("clock");

int watched_gettime(clockid_t id, struct timespec *now)
{
    FIND_ORIGINAL(clock_gettime);
    see_reading(id == CLOCK_REALTIME ? CLOCK_OF_REAL_TIME : CLOCK_OF_OTHERS);
    return host_clocks.clock_gettime(id, now);
}

int watched_timeofday(struct timeval *now, void *zone)
{
    FIND_ORIGINAL(gettimeofday);
    see_reading(CLOCK_OF_DAY);
    return host_clocks.gettimeofday(now, zone);
}

clock_t watched_clock(void)
{
    FIND_ORIGINAL(clock);
    see_reading(CLOCK_OF_CPU);
    return host_clocks.clock();
}
