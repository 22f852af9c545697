/** @file host_side.h
 *  @brief What the microbenchmarks of the host's calls share. */
#pragma once
#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "calibrate.h"

/** The host's speed wanders from one moment to the next. So each constant is measured several
 *  times, with all the others in between, and the median counts. */
class measurements
{
  public:
    void section(const char *name, const char *method)
    {
        next = {name, method};
    }

    void add(const std::string &key, std::function<double()> measure)
    {
        next.key = key;
        next.measure = measure;
        entries.push_back(next);
        next = {};
    }

    void print()
    {
        for (int round = 0; round < ROUNDS; round++)
            for (entry &e : entries)
                e.values[round] = e.measure();
        for (entry &e : entries) {
            if (e.name)
                ::section(e.name, e.method);
            std::sort(e.values, e.values + ROUNDS);
            put(e.key.c_str(), std::max(e.values[ROUNDS / 2], 1e-3)); // A difference may be nil.
        }
    }

  private:
    enum { ROUNDS = 7 };
    struct entry {
        const char *name = nullptr, *method = nullptr;
        std::string key = {};
        std::function<double()> measure = {};
        double values[ROUNDS] = {};
    } next;
    std::vector<entry> entries;
};

void add_launches(measurements &all, const bench_card &card);
void add_children(measurements &all);
void add_transfers(measurements &all, const bench_card &card);
void add_allocations(measurements &all);

void launch_nothing(cudaStream_t stream = 0);
/** Keeps the default stream busy while the host issues a few dozen calls. */
void hold_stream();

enum { IN_A_ROW = 16 };

template <class Work> void repeat(int count, Work work)
{
    for (int i = 0; i < count; i++)
        work();
}

/** @return For how long @p call keeps the host. */
template <class Call> double host_ns(Call call)
{
    auto start = std::chrono::steady_clock::now();
    call();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start)
        .count();
}

/** @return For how long each of a row of calls keeps the host. */
template <class Call> double issue_ns(Call call)
{
    return median_of([&] {
        CUDA_CHECK(cudaDeviceSynchronize());
        return host_ns([&] { repeat(2 * IN_A_ROW, call); }) / (2 * IN_A_ROW);
    });
}

/** @return What one more of a row adds on the card, when all were issued before the first ran. */
template <class Call> double queued_ns(Call call)
{
    return ns_for_each(IN_A_ROW, [&](int n) {
        hold_stream();
        repeat(n, call);
    });
}
