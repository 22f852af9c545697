#include "course/choice.h"

#include <string.h>

#include "base/text.h"

/* `warpup try` compares each two alternatives, so these keep its work in bounds. */
enum { ALTERNATIVE_LIMIT = 5, CHOICE_LIMIT = 8 };

const char *choices_add(pool *p, choice_list *list, const char *value)
{
    const char *colon = strchrnul(value, ':');
    choice added = {pool_format(p, "%.*s", (int)(colon - value), value),
                    pool_split(p, colon, ": ,\t")};
    const string_list *all = &added.alternatives;
    bool is_sound = text_is_plain_name(added.name) && strcmp(added.name, CHOICE_OF_ALL) != 0 &&
                    all->count >= 2 && all->count <= ALTERNATIVE_LIMIT;
    for (size_t i = 0; i < all->count; i++)
        is_sound &= text_is_plain_name(all->items[i]) && list_find(all, all->items[i]) == (int)i;
    if (!is_sound)
        return pool_format(p,
                           "a choice has a name other than '" CHOICE_OF_ALL "', and 2 to %d "
                           "different alternatives, all of a-z, 0-9 and -, as in: edge: clamp wrap",
                           ALTERNATIVE_LIMIT);
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].name, added.name) == 0)
            return pool_format(p, "there is already a choice '%s'", added.name);
    if (list->count == CHOICE_LIMIT)
        return pool_format(p, "an exercise has at most %d choices", CHOICE_LIMIT);
    *POOL_PUSH(p, list->items, list->count) = added;
    return NULL;
}

size_t choices_step(const choice_list *list, size_t index)
{
    size_t step = 1;
    for (size_t i = 0; i < index; i++)
        step *= list->items[i].alternatives.count;
    return step;
}

size_t choices_variant_count(const choice_list *list)
{
    return choices_step(list, list->count);
}

size_t choices_taken(const choice_list *list, size_t variant, size_t index)
{
    return variant / choices_step(list, index) % list->items[index].alternatives.count;
}

const char *choices_describe(pool *p, const choice_list *list, size_t variant)
{
    const char *words = "";
    for (size_t i = 0; i < list->count; i++)
        words = pool_format(p, "%s%s%s=%s", words, i ? "," : "", list->items[i].name,
                            list->items[i].alternatives.items[choices_taken(list, variant, i)]);
    return words;
}

const char *choices_read(pool *p, const choice_list *list, const char *words, size_t *variant)
{
    string_list given = pool_split(p, words, ", ");
    const char *known = "";
    size_t used_count = 0;
    *variant = 0;
    for (size_t i = 0; i < list->count; i++) {
        const choice *c = &list->items[i];
        bool is_set = false;
        for (size_t k = 0; k < c->alternatives.count; k++) {
            const char *setting = pool_format(p, "%s=%s", c->name, c->alternatives.items[k]);
            known = pool_format(p, "%s %s", known, setting);
            if (is_set || list_find(&given, setting) < 0)
                continue;
            *variant += k * choices_step(list, i);
            is_set = true;
            used_count++;
        }
    }
    if (used_count == given.count)
        return NULL;
    return pool_format(p, "'%s' is no variant. Give each choice at most once, from:%s", words,
                       known);
}
