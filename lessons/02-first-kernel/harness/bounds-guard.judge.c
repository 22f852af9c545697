#include "fall_judge.h"

void judge_prepare(suite *s)
{
    static const int sizes[] = {0, 1, 31, 33, 127, 128, 129, 1000, 1025, 5003};
    add_sizes(s, sizes, COUNT_OF(sizes));
}

void judge_trial(trial *t)
{
    judge_one_frame(t);
}
