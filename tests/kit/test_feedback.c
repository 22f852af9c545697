#include <string.h>

#include "kit/words.h"
#include "unit.h"

static trial *new_trial(pool *p)
{
    trial *t = pool_zeroed(p, 1, sizeof *t);
    *t = (trial){p, .inputs = pool_zeroed(p, 1, sizeof(records))};
    return t;
}

/* Returns what the student is told of the pattern in `got`, which must be wrong. */
static const char *pattern_of(pool *p, comparison c, const float *got, size_t word_count)
{
    trial *t = new_trial(p);
    records results = {0};
    c.name = "out";
    records_add(p, &results, RECORD_RESULT, 0, c.name, got, word_count * sizeof(float));
    t->results = &results;
    EXPECT(!judge_floats(t, &c), "wrong values passed");
    text words = {0};
    pattern_describe(&words, t, t);
    text_free(&t->failure);
    return pool_keep(p, text_take(&words));
}

static void expect_words(const char *said, const char *words)
{
    EXPECT(strstr(said, words), "expected '%s' in '%s'", words, said);
}

TEST(transposed_values_are_recognised)
{
    const float want[] = {1, 2, 3, 4, 5, 6}, by_column[] = {1, 4, 2, 5, 3, 6};
    expect_words(
        pattern_of(p, (comparison){.want = want, .count = 6, .shape = {3, 2, 1}}, by_column, 6),
        "transposed. The values are right, but stored in the order y, x, z");
    expect_words(
        pattern_of(p, (comparison){.want = want, .count = 2, .fields = "x y z"}, by_column, 6),
        "2 rows of 3 are stored as 3 rows of 2");
}

TEST(wrong_cells_of_a_grid_are_marked)
{
    const float want[12] = {0}, got[12] = {[7] = 1, [11] = 1};
    const char *said =
        pattern_of(p, (comparison){.want = want, .count = 12, .shape = {3, 2, 2}}, got, 12);
    expect_words(said, "within x 1 to 2, y 0 to 1, z 1 to 1");
    expect_words(said,
                 "z = 1, from x = 0 to 2, X marks a wrong cell:\n  y 0    . X .\n  y 1    . . X\n");
}

TEST(a_grid_of_two_dimensions_has_no_z)
{
    const float want[] = {1, 2, 3, 4, 5, 6}, got[] = {1, 2, 3, 4, 9, 6};
    const float by_column[] = {1, 4, 2, 5, 3, 6};
    comparison c = {.want = want, .count = 6, .shape = {3, 2}};
    expect_words(pattern_of(p, c, got, 6), "within x 1 to 1, y 1 to 1.\nFrom x = 0 to 2, X marks");
    expect_words(pattern_of(p, c, by_column, 6), "stored column by column");
}

TEST(no_pattern_is_made_up)
{
    const float want[] = {1, 2, 3, 4, 5, 6}, scattered[] = {1, 9, 3, 4, 9, 6};
    const char *said = pattern_of(p, (comparison){.want = want, .count = 6}, scattered, 6);
    EXPECT(!*said, "scattered mistakes gave '%s'", said);

    const float before = 1000, after = 1000.01f;
    said = pattern_of(p, (comparison){.want = &after, .count = 1, .before = &before}, &before, 1);
    EXPECT(!*said, "a small update that was left out gave '%s'", said);
}

TEST(inputs_are_shown_in_their_own_notation)
{
    const struct {
        int body;
        float mass;
    } pairs[] = {{-1, 0.5f}, {7, 2}};
    const unsigned keys[] = {0x00000011, 0x3f800000};
    trial *t = new_trial(p);
    trial_set_float(t, "dt", 0.25f);
    memcpy(trial_add_array(t, "pairs", 2, sizeof *pairs), pairs, sizeof pairs);
    memcpy(trial_add_array(t, "keys", 2, sizeof *keys), keys, sizeof keys);
    trial_add_array(t, "counts", 10, sizeof(int));
    trial_add_array(t, "none", 0, sizeof(int));
    text words = {0};
    inputs_describe(&words, t);
    expect_words(text_string(&words), "Inputs: dt = 0.25\n"
                                      "  pairs[0] = {-1, 0.5}\n"
                                      "  pairs[1] = {7, 2}\n"
                                      "  keys[0 to 1] = 0x00000011, 0x3f800000\n"
                                      "  counts[0 to 7] = 0, 0, 0, 0, 0, 0, 0, 0 and 2 more\n"
                                      "  none is empty\n");
    text_free(&words);
}
