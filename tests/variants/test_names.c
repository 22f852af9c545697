#include <string.h>

#include "course/student_name.h"
#include "unit.h"

TEST(a_name_is_the_same_in_any_case_and_with_its_letters_whole_or_in_parts)
{
    static const char *const pairs[][2] = {
        {"Student  One ", "student_one"},
        {"\xef\xbb\xbfstudent\u00a0one", "Student-One"},
        {"\u00c9tudiant", "e\u0301tudiant"},
        {"\xc9tudiant", "etudiant"},
        {"Sinh Vi\u1ec7n", "sinh vie\u0323\u0302n"},
        {"\u0141\u00d8", "\u0142\u00f8"},
        {"\u0419\u0401", "\u0438\u0306\u0435\u0308"},
        {"\u038c\u03a3", "\u03bf\u0301\u03c2"},
        {"\ud559\uc0dd", "\u1112\u1161\u11a8\u1109\u1162\u11bc"},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        EXPECT(student_name_equals(p, pairs[i][0], pairs[i][1]), "pair %zu differs", i);
}

TEST(other_letters_or_another_order_make_another_name)
{
    EXPECT(!student_name_equals(p, "student-12", "student-21"), "the digits' order was lost");
    EXPECT(!student_name_equals(p, "\u5b66\u751f", "\u5b66\u5458"), "the characters were lost");
    EXPECT(student_name_resembles(p, "First Middle Last", "lastfirstmiddle"), "not recognised");
    EXPECT(!student_name_resembles(p, "First Last", "last"), "half a name was enough");
    EXPECT(!student_name_resembles(p, "?", ""), "no name was enough");
}

TEST(a_plain_name_is_safe_in_a_comment_and_in_a_setting)
{
    const char *plain = student_name_plain(p, "../A */ #b\n[c] = \\\u202e\u202c\x1b\xf0\x9f");
    EXPECT(strcmp(plain, "a-b-c-\u00f0") == 0, "found %s", plain);
}
