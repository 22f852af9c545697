/* What the two tables of deep-copy are multiplied by. They differ, so that a mix-up shows. */
#pragma once

#define FIRST_FACTOR 0.9f
#define SECOND_FACTOR 0.7f
