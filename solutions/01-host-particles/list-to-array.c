/* From a linked list to an array, and back. */
#include "particles.h"

/* The caller uses this to size the array. */
int list_length(const Node *head)
{
    int n = 0;
    while (head) {
        head = head->next;
        n++;
    }
    return n;
}

void list_to_array(const Node *head, Particle *particles)
{
    // Only a node knows where the next one is. The index counts the links followed so far.
    int i = 0;
    for (const Node *node = head; node; node = node->next)
        particles[i++] = node->particle;
}

void array_to_list(const Particle *particles, Node *head)
{
    // The same walk visits the nodes in the same order, so each gets its own particle back.
    int i = 0;
    for (Node *node = head; node; node = node->next)
        node->particle = particles[i++];
}
