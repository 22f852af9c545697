// Expect passed: a list may be walked by recursion.
#include "particles.h"

int list_length(const Node *head)
{
    return head ? 1 + list_length(head->next) : 0;
}

void list_to_array(const Node *head, Particle *particles)
{
    if (!head)
        return;
    *particles = head->particle;
    list_to_array(head->next, particles + 1);
}

void array_to_list(const Particle *particles, Node *head)
{
    for (; head; head = head->next)
        head->particle = *particles++;
}
