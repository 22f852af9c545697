/* The sequential program that heated-rooms.cu ports. */
#include <math.h>

#include "heated-rooms.h"

static Weather now;

static float heating(float lack)
{
    return fminf(fmaxf(0.5f * lack, 0), 3);
}

/* The room's temperature an hour later. */
static float after_an_hour(Room room)
{
    float loss = room.leak * (1 + 0.1f * now.wind) * (room.temperature - now.outside);
    float sunshine = room.window * now.sun;
    return room.temperature - loss + sunshine + heating(room.target - room.temperature);
}

/* The walls are slow to pass on a change outside. */
static Weather weather_in(const Weather *hours, int hour)
{
    Weather felt = hours[hour];
    felt.outside = hours[hour == 0 ? 0 : hour - 1].outside;
    return felt;
}

void heat_rooms_on_cpu(Room *rooms, int n, const Weather *hours, int hour_count, ShowRooms *show)
{
    for (int hour = 0; hour < hour_count; hour++) {
        now = weather_in(hours, hour);
        for (int i = 0; i < n; i++)
            rooms[i].temperature = after_an_hour(rooms[i]);
        show(rooms, n);
    }
}

float forecast_on_cpu(Room room, Weather weather, int hour_count)
{
    now = weather;
    for (int hour = 0; hour < hour_count; hour++)
        room.temperature = after_an_hour(room);
    return room.temperature;
}
