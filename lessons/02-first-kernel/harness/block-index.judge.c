#include "fall_judge.h"

void judge_prepare(suite *s)
{
    static const int sizes[] = {128, 256, 384, 1152, 5120};
    add_sizes(s, sizes, COUNT_OF(sizes));
}

void judge_trial(trial *t)
{
    judge_one_frame(t);
}
