// The outputs of reduce_by_key have one slot per distinct key, but the unsorted keys form far more
// runs.
#include <stdio.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#define N 400
#define TEAMS 4

int main(void)
{
    int team[N], totals[TEAMS];
    for (int i = 0; i < N; i++)
        team[i] = i % TEAMS;
    thrust::device_vector<int> d_team(team, team + N), d_points(N, 2);
    thrust::device_vector<int> d_ids(TEAMS), d_totals(TEAMS);
#ifdef FIXED
    thrust::sort_by_key(d_team.begin(), d_team.end(), d_points.begin());
#endif
    thrust::reduce_by_key(d_team.begin(), d_team.end(), d_points.begin(), // FAULT
                          d_ids.begin(), d_totals.begin());
    thrust::copy(d_totals.begin(), d_totals.end(), totals);

    int bad = 0;
    for (int i = 0; i < TEAMS; i++)
        if (totals[i] != 2 * N / TEAMS)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
