/* Port heated-rooms.original.c. Read heated-rooms.md first.
 *
 * Check with:  build/bin/warpup check 11-blank-page/heated-rooms */
#include "cuda_check.h"
#include "heated-rooms.h"

void heat_rooms(Room *rooms, int n, const Weather *hours, int hour_count, ShowRooms *show)
{
    // TODO: Run the hours on the GPU, and keep it busy while the host shows each.
}

float forecast(Room room, Weather weather, int hour_count)
{
    // TODO: Work this out on the host, with the code that your kernel uses.
    return 0;
}
