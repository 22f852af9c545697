/* How the driver of when-to-wait names the pictures that it was asked to draw. */
#pragma once
#include <stdio.h>

typedef struct {
    char text[32];
} picture_name;

static inline picture_name name_picture(int frame)
{
    picture_name name;
    snprintf(name.text, sizeof name.text, "picture_%d", frame);
    return name;
}
