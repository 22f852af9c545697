/* These copies put particles in the wrong places. Read list-to-array.md first.
 *
 * Check with:  build/bin/warpup check 01-host-particles/list-to-array */
#include "particles.h"

/* This one is right. The caller uses it to size the array. */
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
    // TODO: Copy the first node's particle to particles[0], the second's to particles[1], and so
    //       on. Leave the list as it is. Where in memory is the second node?
    int n = list_length(head);
    for (int i = 0; i < n; i++)
        particles[i] = head[i].particle;
}

void array_to_list(const Particle *particles, Node *head)
{
    // TODO: The way back: give each node its particle from the array. Change no link.
    int n = list_length(head);
    for (int i = 0; i < n; i++)
        head[i].particle = particles[i];
}
