// Expect wrong-result: the last node has no next, but it has a particle.
// Says: unwritten
#include "particles.h"

int list_length(const Node *head)
{
    return head ? 1 + list_length(head->next) : 0;
}

void list_to_array(const Node *head, Particle *particles)
{
    for (; head && head->next; head = head->next)
        *particles++ = head->particle;
}

void array_to_list(const Particle *particles, Node *head)
{
    for (; head; head = head->next)
        head->particle = *particles++;
}
