/* The sequential program that next-season.cu ports. */
#include <stdbool.h>
#include <stdlib.h>

#include "next-season.h"

static bool survives(Animal animal)
{
    return animal.food >= 5;
}

static int young_of(Animal animal)
{
    return animal.food / 10;
}

/* Whom survivor i follows in the new herd, where each survivor s has gone to moved_to[s]. */
static int new_leader(const Animal *animals, const int *moved_to, int i)
{
    int leader = animals[i].leader;
    if (leader == NO_LEADER)
        return NO_LEADER;
    return survives(animals[leader]) ? moved_to[leader] : NO_LEADER;
}

static void append(Herd *herd, int *capacity, Animal animal)
{
    if (herd->count == *capacity) {
        *capacity = 2 * *capacity + 16;
        Animal *larger = (Animal *)realloc(herd->animals, *capacity * sizeof *larger);
        if (!larger)
            abort();
        herd->animals = larger;
    }
    herd->animals[herd->count++] = animal;
}

Herd next_season_on_cpu(Herd herd)
{
    Herd next = {NULL, 0};
    int capacity = 0;
    int *moved_to = (int *)calloc(herd.count + 1, sizeof *moved_to);
    if (!moved_to)
        abort();

    for (int i = 0; i < herd.count; i++) {
        Animal old = herd.animals[i];
        if (!survives(old))
            continue;
        int mother = next.count, young_count = young_of(old), share = old.food / (1 + young_count);
        moved_to[i] = mother;
        append(&next, &capacity, (Animal){share, old.age + 1, NO_LEADER});
        for (int k = 1; k <= young_count; k++) {
            int follows = mother;
            append(&next, &capacity, (Animal){share, 0, follows});
        }
    }
    // A leader may come later in the herd, so this had to wait.
    for (int i = 0; i < herd.count && next.animals; i++)
        if (survives(herd.animals[i]))
            next.animals[moved_to[i]].leader = new_leader(herd.animals, moved_to, i);

    free(moved_to);
    return next;
}
