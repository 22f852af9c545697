#include "findings/time_words.h"

const resource_words words_of_resources[RESOURCE_COUNT] = {
    [RESOURCE_LAUNCH] = {"launch", "the fixed cost of a launch, which is more than its work",
                         "Give it more data, or do more in each launch."},
    [RESOURCE_DISPATCH] = {"starting blocks", "how fast the card starts blocks",
                           "Make them larger, or give each thread several elements."},
    [RESOURCE_LATENCY] = {"waiting",
                          "waiting: too few warps run at once to fill each other's waits",
                          "Start more threads, or shorten the chain of steps that each must take."},
    [RESOURCE_ISSUE] = {"instructions", "the number of its instructions",
                        "Do less for each element, and keep a warp's threads on one path."},
    [RESOURCE_FP32] = {"float maths", "arithmetic on floats",
                       "Only fewer operations will help: compute nothing twice."},
    [RESOURCE_INTEGER] = {"integer maths", "arithmetic on integers",
                          "Look for / and % by a variable, and for 64-bit indices in a loop."},
    [RESOURCE_FP64] = {"double maths", "arithmetic on doubles",
                       "If floats will do, use them, in constants too: 0.5f."},
    [RESOURCE_SPECIAL] = {"roots, sines", "roots, sines, divisions and conversions",
                          "Compute them once, compare squares, or multiply by a reciprocal."},
    [RESOURCE_TENSOR] = {"tensor cores", "the tensor cores",
                         "Only fewer products, or a narrower type, will help."},
    [RESOURCE_SHARED] = {"shared memory", "shared memory",
                         "Avoid bank conflicts, and keep what a thread uses again in a variable."},
    [RESOURCE_L1] =
        {"L1 cache", "the loads and stores that the L1 cache serves",
         "Have neighbouring threads touch neighbouring bytes, and load each value once."},
    [RESOURCE_CONSTANT] = {"constant memory", "constant memory",
                           "It is fast only when a warp's threads all read one address."},
    [RESOURCE_TEXTURE] = {"textures", "texture fetches",
                          "Fetch less often, or several channels at once."},
    [RESOURCE_BARRIERS] = {"barriers", "barriers",
                           "Do more between them, and use shuffles within a warp."},
    [RESOURCE_L2] = {"L2 cache", "traffic with the L2 cache",
                     "Use all of each sector, and share within a block what its threads all load."},
    [RESOURCE_DRAM] =
        {"DRAM", "traffic with DRAM, the card's main memory",
         "Move fewer bytes: join kernels that pass over the same data, or use smaller types."},
    [RESOURCE_ATOMICS] = {"atomics", "atomics on global memory",
                          "Add up within each warp or block first."},
    [RESOURCE_HOST_LINK] = {"host link", "the link to the host, whose memory it uses",
                            "Copy the data to the device once, and work on it there."},
};

resource limit_of_work(const prediction *time)
{
    resource most = RESOURCE_DISPATCH;
    for (resource r = most; r < RESOURCE_COUNT; r++)
        most = time->resource_ns[r] > time->resource_ns[most] ? r : most;
    return time->limit == RESOURCE_LAUNCH ? most : (resource)time->limit;
}

const char *time_in_words(pool *p, double ns)
{
    static const char *const units[] = {"µs", "ms", "s"};
    int unit = (ns >= 999.5e3) + (ns >= 999.5e6);
    double amount = ns / (unit == 0 ? 1e3 : unit == 1 ? 1e6 : 1e9);
    return pool_format(p, "%.*f %s", (amount < 99.95) + (unit && amount < 9.995), amount,
                       units[unit]);
}

double occupancy_percent(const prediction *time)
{
    return time->most_warps ? 100 * (double)time->resident_warps / (double)time->most_warps : 0;
}

const char *occupancy_holder(const prediction *time)
{
    static const char *const holders[] = {[HELD_BY_WARPS] = "the size of its blocks",
                                          [HELD_BY_BLOCKS] = "its small blocks",
                                          [HELD_BY_REGISTERS] = "its registers",
                                          [HELD_BY_SHARED] = "its shared memory"};
    return time->resident_warps < time->most_warps ? holders[time->held_by] : NULL;
}
