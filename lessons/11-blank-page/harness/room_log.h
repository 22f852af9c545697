/* Keeps what heat_rooms shows, for the judge and for the driver. */
#pragma once
#include <string.h>

#include "heated-rooms.h"

static struct {
    Room *shown; // Room for n in each hour.
    int n, hour_count;
    int shown_count;
} room_log;

static void start_room_log(Room *shown, int n, int hour_count)
{
    room_log.shown = shown;
    room_log.n = n;
    room_log.hour_count = hour_count;
    room_log.shown_count = 0;
}

static void log_rooms(const Room *rooms, int n)
{
    int hour = room_log.shown_count++;
    if (hour < room_log.hour_count && n == room_log.n && n > 0)
        memcpy(room_log.shown + (size_t)hour * n, rooms, n * sizeof *rooms);
}
