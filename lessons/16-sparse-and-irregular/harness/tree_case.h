/* What the cases of tree-by-launches need. */
#pragma once
#include "harness/tree_difference.h"
#include "kit/judge.h"

static inline int compare_keys(const void *a, const void *b)
{
    unsigned first = *(const unsigned *)a, second = *(const unsigned *)b;
    return (first > second) - (first < second);
}

static inline void judge_tree(trial *t, const unsigned *keys, int n, int leaf_capacity,
                              int max_depth)
{
    int node_limit = tree_node_limit(n, leaf_capacity, max_depth);
    Node *want = trial_scratch(t, node_limit, sizeof *want);
    tree_pair p = {trial_result(t, "nodes", node_limit, sizeof(Node)), want,
                   .node_count = build_tree_on_cpu(want, keys, n, leaf_capacity, max_depth)};
    if (!trees_differ(&p, trial_result_int(t, "node_count")))
        return;
    if (p.culprit)
        trial_blame(t, &p.culprit->first_child, sizeof(int));
    judge_fail(t, "%s", p.words);
}
