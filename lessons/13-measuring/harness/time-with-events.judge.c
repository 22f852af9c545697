#include <math.h>

#include "kit/judge.h"

/* There is room for a wait by the host between the two events. */
static bool is_near(float got_ms, float want_ms)
{
    return fabsf(got_ms - want_ms) <= 0.008f + 0.02f * want_ms;
}

static void judge_median(trial *t, float got, int run_count)
{
    const float *times = trial_result(t, "times", run_count + 1, sizeof(float));
    const int *lengths = trial_array(t, "lengths");
    float want = 0, least = INFINITY, sum = 0;
    for (int run = 1; run <= run_count; run++) {
        int shorter_count = 0;
        for (int other = 1; other <= run_count; other++)
            shorter_count += lengths[other] < lengths[run];
        want = shorter_count <= run_count / 2 ? fmaxf(want, times[run]) : want;
        least = fminf(least, times[run]);
        sum += times[run];
    }
    if (is_near(got, want) && times[0] > 2 * want)
        return;
    judge_fail(t, "the median should be %.3f ms, but is %.3f", want, got);
    if (is_near(got, times[0]))
        judge_advise(t, "That is the first call's time, which is to be left out.");
    else if (is_near(got, sum / (float)run_count))
        judge_advise(t, "That is the mean, which one slow run spoils. Time each run by itself.");
    else if (is_near(got, least))
        judge_advise(t, "That is the shortest run's time.");
    else if (is_near(got, times[1 + run_count / 2]))
        judge_advise(t, "That is the time of the run that came in the middle. Sort them first.");
    else
        judge_advise(t, "Time each run between two events, both recorded in the job's stream.");
}

void judge_trial(trial *t)
{
    int run_count = trial_int(t, "run_count"), call_count = trial_result_int(t, "calls");
    float got = *(const float *)trial_result(t, "median", 1, sizeof(float));
    if (call_count != run_count + 1)
        judge_fail(t,
                   "the job should be run %d times, but was run %d\n"
                   "The first run is a warm-up, and comes before the timed ones.",
                   run_count + 1, call_count);
    else if (!(got > 0))
        judge_fail(t, "the median should be a positive time, but is %g", got);
    else if (trial_result_int(t, "is_simulated")) // A card's times never repeat exactly.
        judge_median(t, got, run_count);
}
