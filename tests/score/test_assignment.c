/* assignment.ini, and the arithmetic of points, on a course made up here. */
#include <string.h>

#include "judge/score.h"
#include "unit.h"

static lesson lessons[] = {{.name = "01-plain", .number = "01", .folder = "", .exercise_count = 1},
                           {.name = "02-cuda", .number = "02", .folder = "", .exercise_count = 2}};
static const exercise plain = {&lessons[0], "loop", "01-plain/loop", .file = "loop.c"};
static const exercise easy = {&lessons[1], "easy", "02-cuda/easy", .file = "easy.cu"};
static const exercise tight = {&lessons[1], "tight", "02-cuda/tight", .file = "tight.cu",
                               .budget_count = 1};
static const exercise *all[] = {&plain, &easy, &tight};
static const course whole = {lessons, COUNT_OF(lessons), {all, COUNT_OF(all)}};

static assignment parsed(pool *p, const char *contents)
{
    assignment a;
    const char *mistake = assignment_parse(p, &whole, NULL, contents, &a);
    EXPECT(!mistake, "%s", mistake);
    return a;
}

TEST(exercise_outranks_lesson_in_any_order)
{
    const char *files[] = {"[points] # Ours.\n02/tight = 7 # Hard.\n02 = 20\ndefault = 1\n",
                           "version = 1 # CR.\r[points]\r\ndefault=1\r2=20\r\n02-cuda/tight=7\r\n"};
    assignment a = parsed(p, files[0]), b = parsed(p, files[1]);
    EXPECT(assignment_points(&a, &plain) == 1 && assignment_points(&a, &easy) == 20 &&
               assignment_points(&a, &tight) == 7,
           "the points are not 1, 20 and 7");
    EXPECT(strcmp(assignment_text(p, &a), assignment_text(p, &b)) == 0, "the texts differ");
}

TEST(text_means_the_same_and_tells_files_apart)
{
    const char *files[] = {"", "lessons = 02", "lessons = 01, 02/tight", "[points]\n02 = 0",
                           "[credit]\nclean = 9"};
    string_list seen = {0};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assignment a = parsed(p, files[i]);
        const char *written = assignment_text(p, &a);
        assignment again = parsed(p, written);
        EXPECT(strcmp(written, assignment_text(p, &again)) == 0 &&
                   again.exercises.count == a.exercises.count,
               "'%s' came back changed", files[i]);
        EXPECT(list_find(&seen, written) < 0, "'%s' has the text of another file", files[i]);
        LIST_ADD(p, &seen, written);
    }
}

TEST(mistakes_are_named_with_their_line)
{
    static const char *const cases[][2] = {
        {"", "a.ini sets nothing"},
        {"\xef\xbb\xbf# lessons = 01\r\n", "a.ini sets nothing"},
        {"# Set 1.\rlessons = 03\r", "a.ini:2: there is no lesson or exercise '03'"},
        {"version = 2", "a.ini:1: this Warpup reads version 1"},
        {"edition = 99", "a.ini:1: 'edition' takes a whole number from 1 to"},
        {"\nlessons = 03", "a.ini:2: there is no lesson or exercise '03'"},
        {"lessons = ,", "the list of lessons is empty"},
        {"lesson = 01", "not 'lesson'"},
        {"[point]", "not [point]"},
        {"[points]\nlessons = 01", "belongs above"},
        {"[points]\n01 = 2.5", "a.ini:2: 01 takes a whole number"},
        {"[points]\n01 = -1", "whole number"},
        {"[points]\n01 = 99999999999999999999", "whole number"},
        {"[points]\n01 = # five", "a.ini:2: 01 takes a whole number"},
        {"[points]\n01 = 5\n1 = 6", "a.ini:3: the points of 1 are set twice"},
        {"[credit]\nclean = 1\nclean = 2", "set twice"},
        {"[credit]\nspeed = 1", "no 'speed'"},
        {"version = 1\nten points", "a.ini:2: expected 'key = value'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assignment a;
        const char *mistake = assignment_parse(p, &whole, "a.ini", cases[i][0], &a);
        EXPECT(mistake && strstr(mistake, cases[i][1]), "expected '%s', found '%s'", cases[i][1],
               mistake ? mistake : "no mistake");
    }
}

TEST(points_for_parts)
{
    static const struct {
        const char *file;
        const exercise *subject;
        int passed_count, starter_count, points;
    } cases[] = {{"", &tight, PART_RESULTS, 0, 0},
                 {"", &tight, PART_CLEAN, 0, 5},
                 {"", &tight, PART_BUDGET, 0, 8},
                 {"", &tight, PART_BUDGET, PART_CLEAN, 6},  // 3 of 3 + 2
                 {"", &tight, PART_BUDGET, PART_BUDGET, 0}, // As far as the starter.
                 {"", &tight, PART_CLEAN, PART_BUDGET, 0},  // Less far.
                 {"", &tight, PART_COUNT, PART_BUDGET, 10},
                 {"", &easy, PART_CLEAN, 0, 6}, // 5 of 5 + 3, rounded down.
                 {"[credit]\ndevice = 10", &tight, PART_RESULTS, 0, 5},
                 {"[credit]\ndevice = 10", &plain, PART_RESULTS, 0, 0},
                 {"[credit]\nbudget = 0", &tight, PART_BUDGET, 0, 9},
                 {"[credit]\nresults = 0\nclean = 0\nbudget = 0", &tight, PART_BUDGET, 0, 0},
                 {"[credit]\nresults = 0\nclean = 0\nbudget = 0", &tight, PART_COUNT, 0, 10},
                 {"[points]\ndefault = 1", &tight, PART_BUDGET, 0, 0},
                 {"[points]\ndefault = 0\n[credit]\nbudget = 0", &tight, PART_BUDGET, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assignment a = parsed(p, cases[i].file);
        credit earned = {cases[i].passed_count, .starter_count = cases[i].starter_count};
        int points = score_points(&a, cases[i].subject, &earned);
        EXPECT(points == cases[i].points, "case %zu: expected %d, found %d", i, cases[i].points,
               points);
    }
}
