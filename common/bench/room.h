/** @file room.h
 *  @brief How much of a benchmark a machine has room for. */
#pragma once

/** @return The bytes of host memory that a program could take now, within its container's limit. */
double room_on_host(void);
/** @return @p size, halved until its elements fill at most 80% of @p free_bytes; at least 1. */
int room_fit(int size, double element_bytes, double free_bytes);
