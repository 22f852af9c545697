#include "fall_judge.h"

void judge_prepare(suite *s)
{
    add_one_frame_cases(s);
}

void judge_trial(trial *t)
{
    judge_fall(t, "particles", 1);
    judge_advise(t, "The whole array is %zu bytes. Does each copy move that many?",
                 trial_int(t, "n") * sizeof(Particle));
}
