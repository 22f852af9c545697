// Expect null-pointer: an empty list has no first node.
#include "particles.h"

int list_length(const Node *head)
{
    return head ? 1 + list_length(head->next) : 0;
}

void list_to_array(const Node *head, Particle *particles)
{
    do
        *particles++ = head->particle; // FAULT
    while ((head = head->next));
}

void array_to_list(const Particle *particles, Node *head)
{
    for (; head; head = head->next)
        head->particle = *particles++;
}
