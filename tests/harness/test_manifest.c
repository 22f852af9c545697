#include <string.h>

#include "course/manifest.h"
#include "unit.h"

/* Nine lines. */
#define SMALLEST                                                     \
    "version = 1\ntitle = T\n[exercise a]\ntitle = A\nfile = a.cu\n" \
    "starter-fails = leak\nhint = 1\nhint = 2\nhint = 3\n"

#define DECLARED SMALLEST "cases = n: 1\noutput = float y[n]\n"

TEST(manifest_is_read_as_an_editor_saves_it)
{
    const char *rest = "    and more\n\n# A comment\nmin-threads = 4\n"
                       "[demo]\nuses = a\noption = box X,Y: A box: any\n";
    const char *with_mark = pool_format(p, "\xef\xbb\xbf%s%s", SMALLEST, rest);
    const char *contents = pool_replace(p, with_mark, "\n", "\r\n");
    lesson l;
    const char *mistake = manifest_parse(p, "/lessons/07-sums", contents, &l);
    if (!EXPECT(!mistake, "refused: %s", mistake))
        return;
    const exercise *e = &l.exercises[0];
    EXPECT(strcmp(e->id, "07-sums/a") == 0 && strcmp(l.number, "07") == 0, "the ID is %s", e->id);
    EXPECT(strcmp(e->hints.items[2], "3 and more") == 0, "the hint is %s", e->hints.items[2]);
    EXPECT(e->min_threads == 4 && e->min_inputs_read == 90, "a setting or a default is wrong");
    EXPECT(strcmp(l.demo.options[0].help, "A box: any") == 0, "the option's help is wrong");
}

TEST(mistakes_are_named_at_their_line)
{
    static const char *const examples[][2] = {
        {"", "version = 1"},
        {"version = 2\n", "version = 1"},
        {"version = 1\ntitle = T\n", "at least one exercise"},
        {SMALLEST "hint = 4\n", "three hints"},
        {SMALLEST "nonsense\n", "lesson.ini:10: expected"},
        {SMALLEST "titel = x\n", "lesson.ini:10: an exercise has no key 'titel'"},
        {SMALLEST "file = b.cu\n", ":10: 'file' is given twice"},
        {SMALLEST "[exercise a]\n", ":10: there is already"},
        {SMALLEST "[exercise ../b]\n", ":10: a section is"},
        {SMALLEST "advice = x\n", ":10: 'advice' must follow"},
        {SMALLEST "min-inputs-read = 101\n", "from 0 to 100"},
        {SMALLEST "budget = sectors <= 1\n", "'sectors' is no counter"},
        {SMALLEST "budget = launches < 1\n", "a budget looks like"},
        {SMALLEST "budget = launches <= n * 2\n", "'n*2' is not"},
        {SMALLEST "off-topic = copies < 2\n", ":10: 'off-topic' looks like"},
        {SMALLEST "off-topic = \"Copy. if copies < 2\n", ":10: 'off-topic' looks like"},
        {SMALLEST "off-topic = \"Copy.\" if copies <= 2\n", ":10: 'off-topic' looks like"},
        {SMALLEST "off-topic = \"Copy.\" if copies <\n", "a limit must come after"},
        {"version = 1\noff-topic = \"Copy.\" if managed > 0\n", ":2: 'managed' is no counter"},
        {SMALLEST "[demo]\nuses = b\n", "'b', which is no exercise"},
        {SMALLEST "input = float x[n\n", ":10: a bracket or a quote is not closed"},
        {SMALLEST "input = x[n]\n", ":10: a variable looks like"},
        {SMALLEST "input = float d_x[n]\n", "a call's d_x is on the device"},
        {SMALLEST "input = int n\noutput = int n\n", ":11: 'n' is declared twice"},
        {SMALLEST "cases = 1, 2\n", ":10: cases look like"},
        {SMALLEST "cases = n:\n", ":10: cases look like"},
        {SMALLEST "cases = (n, m): (1, 2), (3)\n", "'(3)' needs 2 values"},
        {SMALLEST "explain = no quotes\n", "between double quotes"},
        {SMALLEST "tolerance = 1e-5\n", "a tolerance looks like"},
        {SMALLEST "like = a\n", "section above is called 'a'"},
        {SMALLEST "signature = void f(int m)\n", "a value to the parameter 'int m'"},
        {SMALLEST "original = f()\n", "but no cases"},
        {SMALLEST "cases = n: 1\ncall = f(n)\n", "needs an output or an in-out"},
        {DECLARED "original = z = 1; p.y = 2\n", "nothing would judge it"},
        {DECLARED "original = *y = 1\ninput = float x[n]\n", "'x' has no value"},
        {SMALLEST "signature = __global__ void f()\n", "a kernel needs a call"},
        {DECLARED "check = f()\ncases = m: 2\n", "'n' has no value, and the cases on line 13"},
        {DECLARED "check = f()\nexplain = z: \"Z\"\n", "'z', which is not declared"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        lesson l;
        const char *mistake = manifest_parse(p, "/lessons/07-sums", examples[i][0], &l);
        EXPECT(mistake && strstr(mistake, examples[i][1]), "expected %s, found %s", examples[i][1],
               mistake ? mistake : "no mistake");
    }
}

TEST(budget_adds_counters_and_scales_with_the_case)
{
    budget b;
    const char *mistake = budget_parse(p, "frame: launches + copies <= 0.29 * n + m + 2", &b);
    if (!EXPECT(!mistake && strcmp(b.part, "frame") == 0, "the budget was misread"))
        return;
    counters spent = {.of = {[COUNTER_LAUNCHES] = 3, [COUNTER_COPIES] = 4, [COUNTER_THREADS] = 99}};
    EXPECT(budget_spent(&b, &spent) == 7, "the wrong counters were added");

    records cases = {0};
    uint64_t limit = 0;
    records_add(p, &cases, RECORD_INT, 1, "n", &(int){100}, sizeof(int));
    const char *missing = budget_limit(&b, &cases, 1, &spent, NULL, &limit);
    EXPECT(missing && strcmp(missing, "m") == 0, "a missing input went unnoticed");
    records_add(p, &cases, RECORD_INT, 1, "m", &(int){10}, sizeof(int));
    EXPECT(!budget_limit(&b, &cases, 1, &spent, NULL, &limit) && limit == 41, "the limit is %d",
           (int)limit);
}

TEST(limit_may_grow_with_a_counter_unless_an_input_has_its_name)
{
    budget b;
    counters spent = {.of = {[COUNTER_THREADS] = 800}};
    records cases = {0};
    uint64_t limit = 0;
    EXPECT(!budget_parse(p, "global_atomics <= 0.125 * threads + 4", &b), "it was refused");
    EXPECT(!budget_limit(&b, &cases, 0, &spent, NULL, &limit) && limit == 104, "it is %d",
           (int)limit);
    records_add(p, &cases, RECORD_INT, 0, "threads", &(int){8}, sizeof(int));
    EXPECT(!budget_limit(&b, &cases, 0, &spent, NULL, &limit) && limit == 5, "it is %d",
           (int)limit);
}

TEST(exercise_has_the_off_topic_rules_of_its_lesson_and_then_its_own)
{
    const char *contents =
        pool_replace(p, SMALLEST "off-topic = \"Say \\\"if a > b\\\".\" if frame: copies < 2\n",
                     "title = T\n", "title = T\noff-topic = \"Free.\" if freed_by_reset > 0\n");
    lesson l;
    const char *mistake = manifest_parse(p, "/lessons/07-sums", contents, &l);
    if (!EXPECT(!mistake && l.exercises[0].off_topic_count == 2, "expected two rules"))
        return;
    const off_topic_rule *rules = l.exercises[0].off_topic;
    EXPECT(!rules[0].is_lack && rules[0].measure.counts[COUNTER_FREED_BY_RESET],
           "the first is wrong");
    EXPECT(rules[1].is_lack && strcmp(rules[1].measure.part, "frame") == 0, "the second is wrong");
    EXPECT(strcmp(rules[1].measure.advice, "Say \"if a > b\".") == 0, "its words are %s",
           rules[1].measure.advice);
}
