#include "judge/score.h"

bool score_has_part(const exercise *x, credit_part part)
{
    return part == PART_DEVICE ? exercise_uses_device(x) : part != PART_BUDGET || x->budget_count;
}

int score_weight(const assignment *rules, const exercise *x, credit_part part)
{
    bool has_steps = part == PART_BUDGET && x->kind == EXERCISE_PORT;
    return assignment_weight(rules, part) * (has_steps ? (int)x->budget_count : 1);
}

static int weight_between(const assignment *rules, const exercise *x, int first, int end)
{
    int sum = 0;
    for (credit_part part = (credit_part)first; (int)part < end; part++)
        sum += score_has_part(x, part) ? score_weight(rules, x, part) : 0;
    return sum;
}

bool score_may_earn_part(const assignment *rules, const exercise *x, const credit *earned)
{
    return assignment_points(rules, x) > 0 && weight_between(rules, x, 0, earned->passed_count) > 0;
}

int score_points(const assignment *rules, const exercise *x, const credit *earned)
{
    int points = assignment_points(rules, x);
    if (earned->passed_count == PART_COUNT)
        return points;
    int gained = weight_between(rules, x, earned->starter_count, earned->passed_count);
    if (earned->passed_count == PART_BUDGET && earned->starter_count < PART_BUDGET)
        gained += earned->step_count * assignment_weight(rules, PART_BUDGET);
    int on_offer = weight_between(rules, x, earned->starter_count, PART_COUNT);
    if (points == 0 || gained <= 0)
        return 0;
    // The parts that are left may all weigh nothing.
    return gained < on_offer ? points * gained / on_offer : points - 1;
}

const char *score_explain(pool *p, const assignment *rules, const exercise *x, const credit *earned)
{
    static const char *const gains[PART_COUNT] = {"Kernels do the work", "The results are right",
                                                  "The results are right, with no finding"};
    static const char *const next_steps[PART_COUNT] = {[PART_RESULTS] = "get the results right",
                                                       [PART_CLEAN] = "mend every finding",
                                                       [PART_BUDGET] = "stay within budget"};
    int count = earned->passed_count;
    if (earned->obstacle)
        return earned->obstacle;
    if (count == 0 || count >= PART_COUNT || weight_between(rules, x, 0, count) == 0)
        return "";
    if (count == PART_BUDGET && x->kind == EXERCISE_PORT)
        return pool_format(p, "%s. Speed earns the rest in %zu step%s, of which this takes %d.",
                           gains[count - 1], x->budget_count, text_plural(x->budget_count),
                           earned->step_count);
    return pool_format(p, "%s%s. Next, %s.", gains[count - 1],
                       count <= earned->starter_count ? ", as in the starter" : "",
                       next_steps[count]);
}
