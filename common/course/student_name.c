#include "course/student_name.h"

#include <ctype.h>
#include <string.h>
#include <uchar.h>

/* Each letter of a range, in lower case and without its accents. The C library would do this by
 * the locale, and a variant must be the same on every machine. Never change a row. */
static const struct {
    char32_t first, last;
    const char32_t *plain;
} letters[] = {
    {0xC0, 0x17F,
     U"aaaaaaæceeeeiiiiðnooooo-ouuuuyþßaaaaaaæceeeeiiiiðnooooo-ouuuuyþy"
     U"aaaaaaccccccccddddeeeeeeeeeegggggggghhħħiiiiiiiiiiĳĳjjkkĸllllllŀ"
     U"ŀllnnnnnnŉŋŋooooooœœrrrrrrssssssssttttŧŧuuuuuuuuuuuuwwyyyzzzzzzſ"},
    {0x1A0, 0x1B0, U"ooƣƣƥƥʀƨƨʃƪƫƭƭʈuu"},
    {0x1CD, 0x1DC, U"aaiioouuuuuuuuuu"},
    {0x218, 0x21B, U"sstt"},
    {0x386, 0x3CE,
     U"α-εηι-ο-υωιαβγδεζηθικλμνξοπρ-στυφχψωιυαεηιυαβγδεζηθικλμνξοπρσστυ"
     U"φχψωιυουω"},
    {0x400, 0x45F,
     U"ееђгєѕііјљњћкиуџабвгдежзииклмнопрстуфхцчшщъыьэюяабвгдежзииклмноп"
     U"рстуфхцчшщъыьэюяееђгєѕііјљњћкиуџ"},
    {0x1E00, 0x1EF9,
     U"aabbbbbbccddddddddddeeeeeeeeeeffgghhhhhhhhhhiiiikkkkkkllllllllmm"
     U"mmmmnnnnnnnnoooooooopppprrrrrrrrssssssssssttttttttuuuuuuuuuuvvvv"
     U"wwwwwwwwwwxxxxyyzzzzzzhtwyẚſẜẝßẟaaaaaaaaaaaaaaaaaaaaaaaaeeeeeeee"
     U"eeeeeeeeiiiioooooooooooooooooooooooouuuuuuuuuuuuuuyyyyyyyy"},
};

enum { HANGUL_FIRST = 0xAC00, HANGUL_LAST = 0xD7A3, HANGUL_VOWELS = 21, HANGUL_ENDINGS = 28 };

/* A byte that begins no character of UTF-8 is taken for Latin-1. */
static char32_t next_character(const unsigned char **at)
{
    const unsigned char *bytes = (*at)++;
    int more = *bytes >= 0xF0 ? 3 : *bytes >= 0xE0 ? 2 : *bytes >= 0xC2;
    char32_t c = *bytes & (0x3FU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return *bytes;
        c = c << 6 | (bytes[i] & 0x3FU);
    }
    *at += more;
    return more ? c : *bytes;
}

static void add_character(text *out, char32_t c)
{
    static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
    text_printf(out, "%c", leads[more] | c >> 6 * more);
    while (more--)
        text_printf(out, "%c", 0x80 | (c >> 6 * more & 0x3F));
}

/* Returns '-' for what only parts words, and 0 for an accent on its own. */
static char32_t plain_form(char32_t c)
{
    for (size_t i = 0; i < sizeof letters / sizeof *letters; i++)
        if (c >= letters[i].first && c <= letters[i].last)
            return letters[i].plain[c - letters[i].first];
    if (c < 0x80)
        return isalnum((int)c) ? (char32_t)tolower((int)c) : '-';
    if (c >= 0x300 && c <= 0x36F)
        return 0;
    return c < 0xC0 || (c >= 0x2000 && c <= 0x206F) || c == 0x3000 || c == 0xFEFF ? '-' : c;
}

const char *student_name_plain(pool *p, const char *name)
{
    text out = {0};
    bool is_after_gap = false;
    for (const unsigned char *at = (const unsigned char *)name; *at;) {
        char32_t c = plain_form(next_character(&at));
        is_after_gap |= c == '-';
        if (!c || c == '-')
            continue;
        text_printf(&out, "%s", is_after_gap && out.length ? "-" : "");
        is_after_gap = false;
        if (c < HANGUL_FIRST || c > HANGUL_LAST) {
            add_character(&out, c);
            continue;
        }
        // A Mac names a folder with a syllable's parts, where a keyboard gives the whole.
        c -= HANGUL_FIRST;
        add_character(&out, 0x1100 + c / HANGUL_ENDINGS / HANGUL_VOWELS);
        add_character(&out, 0x1161 + c / HANGUL_ENDINGS % HANGUL_VOWELS);
        if (c % HANGUL_ENDINGS)
            add_character(&out, 0x11A7 + c % HANGUL_ENDINGS);
    }
    const char *plain = pool_format(p, "%s", text_string(&out));
    text_free(&out);
    return plain;
}

const char *student_name_letters(pool *p, const char *name)
{
    return pool_replace(p, student_name_plain(p, name), "-", "");
}

bool student_name_equals(pool *p, const char *name, const char *other)
{
    return strcmp(student_name_letters(p, name), student_name_letters(p, other)) == 0;
}

bool student_name_resembles(pool *p, const char *name, const char *other)
{
    const char *plain = student_name_plain(p, name);
    for (const char *word = plain; word && *word; word = strchr(word + 1, '-'))
        if (student_name_equals(p, pool_format(p, "%s%.*s", word, (int)(word - plain), plain),
                                other))
            return true;
    return false;
}
