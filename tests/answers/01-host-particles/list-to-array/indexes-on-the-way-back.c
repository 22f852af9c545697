// Expect wrong-result: only one of the two copies was mended.
// Says: after array_to_list
#include "particles.h"

int list_length(const Node *head)
{
    return head ? 1 + list_length(head->next) : 0;
}

void list_to_array(const Node *head, Particle *particles)
{
    for (; head; head = head->next)
        *particles++ = head->particle;
}

void array_to_list(const Particle *particles, Node *head)
{
    for (int i = 0, n = list_length(head); i < n; i++)
        head[i].particle = particles[i];
}
