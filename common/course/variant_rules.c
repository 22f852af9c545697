#include "course/variant_rules.h"

#include <string.h>

#include "base/sha256.h"
#include "course/student_name.h"

enum { KEY_DIGITS = 24 };

static const ini_key keys[] = {
    {"variants", INI_FLAG, .offset = offsetof(variant_rules, is_on)},
    {"variant-secret", INI_TEXT, .offset = offsetof(variant_rules, secret)},
    {"student", INI_TEXT, .offset = offsetof(variant_rules, student)},
    {"student-key", INI_TEXT, .offset = offsetof(variant_rules, key)},
    {0}};

static const ini_key *key_named(const char *name)
{
    const ini_key *k = keys;
    while (k->name && strcmp(k->name, name) != 0)
        k++;
    return k->name ? k : NULL;
}

bool variant_rules_has_key(const char *key)
{
    return key_named(key) != NULL;
}

const char *variant_rules_read(pool *p, variant_rules *rules, const ini_entry *entry)
{
    return *entry->value ? ini_fill(p, key_named(entry->key), rules, entry->value)
                         : pool_format(p, "%s has no value", entry->key);
}

const char *variant_rules_listed(pool *p, const variant_rules *rules, const char *name)
{
    for (size_t i = 0; i < rules->names.count; i += 2)
        if (student_name_equals(p, rules->names.items[i], name))
            return rules->names.items[i + 1];
    return NULL;
}

const char *variant_rules_read_name(pool *p, variant_rules *rules, const ini_entry *entry)
{
    const char *from = student_name_plain(p, entry->key), *to = student_name_plain(p, entry->value);
    if (!*from || !*to)
        return "a line of [names] looks like: SUBMISSION = NAME GIVEN TO INIT";
    if (variant_rules_listed(p, rules, from))
        return pool_format(p, "%s is set twice", entry->key);
    LIST_ADD(p, &rules->names, from, to);
    return NULL;
}

bool variant_rules_are_private(const variant_rules *rules)
{
    return rules->secret || rules->names.count;
}

const char *variant_rules_flaw(const variant_rules *rules)
{
    if (!rules->is_on && (variant_rules_are_private(rules) || rules->student))
        return "variant-secret, student and [names] need 'variants = yes'";
    if (rules->key && !rules->student)
        return "student-key needs the student whose it is";
    if (rules->student && variant_rules_are_private(rules))
        return "variant-secret and [names] belong in the teacher's file, which names no student";
    return NULL;
}

const char *variant_rules_top(pool *p, const variant_rules *rules)
{
    const char *lines = rules->is_on ? "variants = yes\n" : "";
    for (const ini_key *k = keys + 1; k->name; k++) {
        const char *value = *(const char *const *)((const char *)rules + k->offset);
        lines = value ? pool_format(p, "%s%s = %s\n", lines, k->name, value) : lines;
    }
    return lines;
}

const char *variant_rules_names(pool *p, const variant_rules *rules)
{
    const char *lines = rules->names.count ? "\n[names]\n" : "";
    for (size_t i = 0; i < rules->names.count; i += 2)
        lines =
            pool_format(p, "%s%s = %s\n", lines, rules->names.items[i], rules->names.items[i + 1]);
    return lines;
}

const char *variant_holder_named(pool *p, const variant_rules *rules, const char *name,
                                 variant_holder *holder)
{
    const char *listed = variant_rules_listed(p, rules, name);
    name = listed ? listed : name;
    sha256 digest = sha256_of_strings((const char *[]){
        "variant", rules->secret ? rules->secret : "", student_name_letters(p, name), NULL});
    *holder = (variant_holder){student_name_plain(p, name),
                               pool_format(p, "%.*s", KEY_DIGITS, digest.hex)};
    if (!rules->key)
        return NULL;
    holder->key = rules->key;
    if (student_name_equals(p, name, rules->student))
        return NULL;
    return pool_format(p,
                       "this assignment.ini is that of '%s'. The variants of '%s' come from a "
                       "secret that only the teacher's has: name that file with --assignment.",
                       rules->student, holder->name);
}

variant_rules variant_rules_for(const variant_rules *rules, const variant_holder *holder)
{
    return (variant_rules){true, .student = holder->name,
                           .key = rules->secret || rules->key ? holder->key : NULL};
}
