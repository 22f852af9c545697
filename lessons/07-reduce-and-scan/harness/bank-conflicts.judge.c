#include "cases.h"

void judge_prepare(suite *s)
{
    static const int shapes[][2] = {{0, 3},   {3, 0},   {1, 1},   {3, 2},   {33, 1},  {1, 33},
                                    {31, 33}, {33, 31}, {32, 32}, {64, 96}, {131, 70}};
    for (size_t k = 0; k < COUNT_OF(shapes); k++) {
        int n = shapes[k][0], frame_count = shapes[k][1];
        trial *t = suite_add(s, "%d particle%s in %d frame%s", n, text_plural(n), frame_count,
                             text_plural(frame_count));
        trial_set_int(t, "n", n);
        trial_set_int(t, "frame_count", frame_count);
        trial_set_int(t, "heights", n * frame_count);
        add_random_floats(t, "film", n * frame_count, 1, 100);
    }
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n"), frame_count = trial_int(t, "frame_count");
    comparison c = {
        .name = "tracks", .count = trial_int(t, "heights"), .shape = {frame_count, n, 1}};
    float *want = trial_scratch(t, c.count, sizeof(float));
    film_to_tracks_on_cpu(want, trial_array(t, "film"), n, frame_count);
    c.want = want;
    if (!judge_floats(t, &c))
        judge_advise(t, "In tracks, x is the frame and y is the particle.");
}
