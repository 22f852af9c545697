/* Kernels that kernels launch. */
#include "host_side.h"

template <bool IS_TAIL> static __global__ void descend(int depth)
{
    if (depth > 0)
        descend<IS_TAIL>
            <<<1, 1, 0, IS_TAIL ? cudaStreamTailLaunch : cudaStreamFireAndForget>>>(depth - 1);
}

/* Each block has a stream of its own. */
static __global__ void launch_children(int count)
{
    for (int i = 0; i < count; i++)
        descend<false><<<1, 1>>>(0);
}

void add_children(measurements &all)
{
    all.section("generations", "Each kernel launches the next: as its child, and as its tail.");
    all.add("child_ns", [] { return ns_for_each(4, [](int n) { descend<false><<<1, 1>>>(n); }); });
    all.add("tail_ns", [] { return ns_for_each(4, [](int n) { descend<true><<<1, 1>>>(n); }); });

    all.section("siblings", "What one more empty child adds: in one stream, and each in its own.");
    all.add("child_gap_ns",
            [] { return ns_for_each(8, [](int n) { launch_children<<<1, 1>>>(n); }); });
    all.add("child_issue_ns",
            [] { return ns_for_each(256, [](int n) { launch_children<<<n, 1>>>(1); }); });
}
