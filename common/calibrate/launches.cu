/* Launches, events, waits and graphs: what they cost the host, and the gaps between them. */
#include "host_side.h"

static __global__ void nothing()
{
}

static __global__ void hold(long long cycles)
{
    for (long long start = clock64(); clock64() - start < cycles;)
        continue;
}

void launch_nothing(cudaStream_t stream)
{
    nothing<<<1, WARP, 0, stream>>>();
}

void hold_stream()
{
    hold<<<1, 1>>>(600000);
}

static cudaGraphExec_t empty_graph(int node_count, bool is_chain)
{
    cudaGraph_t graph;
    cudaGraphNode_t last = nullptr;
    cudaKernelNodeParams kernel = {(void *)nothing, dim3(1), dim3(WARP), 0, nullptr, nullptr};
    CUDA_CHECK(cudaGraphCreate(&graph, 0));
    for (int i = 0; i < node_count; i++) {
        cudaGraphNode_t before = last;
        CUDA_CHECK(cudaGraphAddKernelNode(&last, graph, &before, is_chain && before, &kernel));
    }
    cudaGraphExec_t executable;
    CUDA_CHECK(cudaGraphInstantiate(&executable, graph));
    CUDA_CHECK(cudaGraphDestroy(graph));
    return executable;
}

template <class Measure> static double of_graph(int node_count, bool is_chain, Measure measure)
{
    cudaGraphExec_t graph = empty_graph(node_count, is_chain);
    double ns = measure([=] { CUDA_CHECK(cudaGraphLaunch(graph, 0)); });
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaGraphExecDestroy(graph));
    return ns;
}

static double graph_ns(int node_count, bool is_chain)
{
    return of_graph(node_count, is_chain, [](auto launch) { return event_ns(launch); });
}

static double node_ns(bool is_chain)
{
    return (graph_ns(1 + IN_A_ROW, is_chain) - graph_ns(1, is_chain)) / IN_A_ROW;
}

static double record_ns()
{
    cudaEvent_t event;
    CUDA_CHECK(cudaEventCreate(&event));
    double ns = issue_ns([=] { CUDA_CHECK(cudaEventRecord(event)); });
    CUDA_CHECK(cudaEventDestroy(event));
    return ns;
}

static void launch_one()
{
    launch_nothing();
}

/* For some milliseconds at a time the host is a third slower, which only ever adds. */
template <class Measure> static double at_best(Measure measure)
{
    double least = measure();
    repeat(15, [&] { least = std::min(least, measure()); });
    return least;
}

static double wait_ns()
{
    auto launch_and_wait = [] {
        launch_one();
        CUDA_CHECK(cudaDeviceSynchronize());
    };
    return issue_ns(launch_and_wait) - event_ns(launch_one);
}

static double handover_ns(const bench_card &card)
{
    auto there_and_back = [&] {
        launch_one();
        CUDA_CHECK(
            cudaMemcpyAsync(card.cycles, card.memory, sizeof *card.cycles, cudaMemcpyDeviceToHost));
    };
    return queued_ns(there_and_back) / 2;
}

void add_launches(measurements &all, const bench_card &card)
{
    all.section("empty-launch", "A kernel that does nothing, between two events.");
    all.add("launch_ns", [] { return at_best([] { return event_ns(launch_one); }); });

    all.section("calls-in-a-row", "The host's clock around a row of such launches, or of events.");
    all.add("launch_issue_ns", [] { return at_best([] { return issue_ns(launch_one); }); });
    all.add("event_issue_ns", record_ns);

    all.section("queued-launches", "A row of them waits behind a long kernel: what one more adds.");
    all.add("launch_gap_ns", [] { return queued_ns(launch_one); });

    all.section("queued-in-turn", "Likewise, with launches and tiny copies in turn.");
    all.add("handover_ns", [&] { return handover_ns(card); });

    all.section("launch-and-wait", "The host waits after each launch: what that adds.");
    all.add("wait_ns", wait_ns);

    all.section("empty-graph", "A graph of one such kernel: between two events, and in a row.");
    all.add("graph_ns", [] { return graph_ns(1, true); });
    all.add("graph_issue_ns",
            [] { return of_graph(1, true, [](auto launch) { return issue_ns(launch); }); });

    all.section("graph-nodes", "What one more node adds to a chain, and beside the others.");
    all.add("node_gap_ns", [] { return node_ns(true); });
    all.add("branch_ns", [] { return node_ns(false); });
}
