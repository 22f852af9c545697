#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "kit/driver.h"
#include "particles.h"

/* The nodes are shuffled within one block, which malloc's order would not make repeatable. */
typedef struct {
    Node *nodes;
    const int *slots;
    int n;
} scattered_list;

static Node *node_at(const scattered_list *list, int i)
{
    return i < list->n ? &list->nodes[list->slots[i]] : NULL;
}

static bool links_changed(const scattered_list *list)
{
    for (int i = 0; i < list->n; i++)
        if (node_at(list, i)->next != node_at(list, i + 1))
            return true;
    return false;
}

static void gather(const scattered_list *list, Particle *particles)
{
    for (int i = 0; i < list->n; i++)
        particles[i] = node_at(list, i)->particle;
}

void drive(driver *d)
{
    int n = driver_int(d, "n");
    size_t size_bytes = n * sizeof(Particle);
    const Particle *start = driver_input(d, "start", ON_HOST);
    const Particle *moved = driver_input(d, "moved", ON_HOST);
    Particle *particles = driver_output(d, "particles", n, sizeof(Particle), ON_HOST);
    Particle *in_nodes = driver_output(d, "list", n, sizeof(Particle), ON_HOST);

    // With room to spare, indexing from any node gives a wrong particle, which is easier to
    // understand than a crash.
    scattered_list list = {calloc(2 * n + 1, sizeof(Node)), driver_input(d, "slots", ON_HOST), n};
    if (!list.nodes)
        abort();
    for (int i = 0; i < n; i++)
        *node_at(&list, i) = (Node){start[i], node_at(&list, i + 1)};
    Node *head = node_at(&list, 0);

    driver_begin(d, "call");
    driver_result_int(d, "length", list_length(head));
    list_to_array(head, particles);
    gather(&list, in_nodes);
    bool changed = links_changed(&list) || memcmp(in_nodes, start, size_bytes) != 0;
    driver_result_int(d, "list_changed", changed);
    array_to_list(moved, head);
    gather(&list, in_nodes);
    driver_result_int(d, "links_changed", links_changed(&list));
    driver_end(d);
    free(list.nodes);
}
