/* Rooms that stay on the device, which works on the next hour while the host shows the last. */
#include "cuda_check.h"
#include "heated-rooms.h"

enum { BLOCK_SIZE = 128 };

static __host__ __device__ float heating(float lack)
{
    return fminf(fmaxf(0.5f * lack, 0), 3);
}

/* The room's temperature an hour later. */
static __host__ __device__ float after_an_hour(Room room, Weather now)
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

static __global__ void run_hour(Room *rooms, int n, Weather now)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        rooms[i].temperature = after_an_hour(rooms[i], now);
}

static void queue_hour(Room *d_rooms, int n, Weather now, cudaStream_t stream)
{
    if (n == 0)
        return; // The hours of an empty building are still shown.
    run_hour<<<(n + BLOCK_SIZE - 1) / BLOCK_SIZE, BLOCK_SIZE, 0, stream>>>(d_rooms, n, now);
    CUDA_CHECK(cudaGetLastError());
}

void heat_rooms(Room *rooms, int n, const Weather *hours, int hour_count, ShowRooms *show)
{
    if (hour_count == 0)
        return;
    size_t size_bytes = n * sizeof *rooms;
    Room *d_rooms, *picture;
    cudaStream_t stream;
    CUDA_CHECK(cudaMalloc(&d_rooms, size_bytes));
    CUDA_CHECK(cudaMallocHost(&picture, size_bytes));
    CUDA_CHECK(cudaStreamCreate(&stream));

    CUDA_CHECK(cudaMemcpyAsync(d_rooms, rooms, size_bytes, cudaMemcpyHostToDevice, stream));
    queue_hour(d_rooms, n, weather_in(hours, 0), stream);
    for (int hour = 0; hour < hour_count; hour++) {
        CUDA_CHECK(cudaMemcpyAsync(picture, d_rooms, size_bytes, cudaMemcpyDeviceToHost, stream));
        CUDA_CHECK(cudaStreamSynchronize(stream));
        // After the wait, which would otherwise cover this kernel too.
        if (hour + 1 < hour_count)
            queue_hour(d_rooms, n, weather_in(hours, hour + 1), stream);
        show(picture, n);
    }
    for (int i = 0; i < n; i++)
        rooms[i] = picture[i]; // The last picture is the result, so it need not cross again.

    CUDA_CHECK(cudaStreamDestroy(stream));
    CUDA_CHECK(cudaFreeHost(picture));
    CUDA_CHECK(cudaFree(d_rooms));
}

float forecast(Room room, Weather weather, int hour_count)
{
    for (int hour = 0; hour < hour_count; hour++)
        room.temperature = after_an_hour(room, weather);
    return room.temperature;
}
