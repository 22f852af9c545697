// Mistakes whose advice must name the true cause, and not a likely one. See scene.h.
#include <vector>

#include "scene.h"

static int table[N];

struct Shape {
    int side = 2;
    __host__ __device__ virtual int area() const
    {
        return 0;
    }
};

struct Square : Shape {
    __host__ __device__ int area() const override
    {
        return side * side;
    }
};

__global__ void build(Shape *at)
{
    new (at) Square;
}

__global__ void measure(const Shape *shape, int *to)
{
    *to = shape->area(); // FAULT
}

SCENE(virtual_call, "host-pointer", "table of virtual functions")
{
    Square square;
    OK(cudaMemcpy(d_a, &square, sizeof square, cudaMemcpyHostToDevice));
    if (!is_faulty)
        build<<<1, 1>>>((Shape *)d_a);
    measure<<<1, 1>>>((Shape *)d_a, d_b);
}

struct Range {
    int low, high;
};

template <class T> __global__ void clamp(T *to, const Range &range)
{
    to[threadIdx.x] = min(range.high, threadIdx.x); // FAULT
}

SCENE(reference, "host-pointer", "parameter 2 is a reference")
{
    Range range = {1, 9};
    *(Range *)managed = range;
    clamp<<<1, N>>>(d_a, is_faulty ? range : *(Range *)managed);
}

__global__ void beside_reference(const int &n, const int *from, int *to)
{
    *to = from[n]; // FAULT
}

SCENE(pointer_beside_reference, "host-pointer", "It is the kernel's argument 2")
{
    managed[0] = managed[1] = 1;
    beside_reference<<<1, 1>>>(*managed, is_faulty ? table : managed, d_a);
}

template <class Body> __global__ void each(Body body)
{
    body(threadIdx.x); // FAULT
}

struct Ramp {
    int *d_values, slope;

    void by_pointer()
    {
        each<<<1, N>>>([=] __device__(int i) { d_values[i] = slope * i; }); // FAULT
    }

    void by_copy()
    {
        each<<<1, N>>>([*this] __device__(int i) { d_values[i] = slope * i; });
    }
};

SCENE(lambda_of_member, "host-pointer", "[*this]")
{
    Ramp ramp = {d_a, 3};
    is_faulty ? ramp.by_pointer() : ramp.by_copy();
}

SCENE(lambda_of_pointer, "host-pointer", "that the lambda captured")
{
    int *to = is_faulty ? table : d_a;
    each<<<1, N>>>([=] __device__(int i) { to[i] = i; }); // FAULT
}

struct Span {
    int *data;
    __device__ void operator()(int i)
    {
        data[i] = i; // FAULT
    }
};

SCENE(pointer_in_struct, "host-pointer", "a member of the kernel's argument 1")
{
    each<<<1, N>>>(Span{is_faulty ? table : d_a});
}

struct Settings {
    int gain;
};

__global__ void amplify(int *data, const Settings *__restrict__ settings, int n)
{
    int sum = 0;
    for (int i = 0; i < n; i++) {
        int index = i * 3;
        sum += index * settings->gain; // FAULT
        data[i] = sum;
    }
}

SCENE(hoisted_load, "host-pointer", "argument 2")
{
    Settings settings = {2};
    *managed = 2;
    amplify<<<1, 1>>>(d_a, is_faulty ? &settings : (Settings *)managed, N);
}

struct Table {
    const int *weights;
    int count;
};

__global__ void weigh(const Table *t, int *to, int n)
{
    int sum = 0;
    int first = threadIdx.x;
    for (int i = first; i < n; i += blockDim.x)
        sum += t->weights[i] * t->count; // FAULT
    to[threadIdx.x] = sum;
}

SCENE(hoisted_member, "host-pointer", "argument 1")
{
    Table t = {d_a, 1};
    fill<<<1, N>>>(d_a);
    *(Table *)managed = t;
    weigh<<<1, 32>>>(is_faulty ? &t : (Table *)managed, d_b, N);
}

__global__ void load_first(const int *from, int *to, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    int gain = from[i]; // FAULT
    for (int k = 0; k < n; k++)
        sum += to[k] * gain;
    to[N - 1] = sum;
}

SCENE(load_before_loop, "host-pointer", "argument 1")
{
    fill<<<1, N>>>(d_a);
    load_first<<<1, 1>>>(is_faulty ? table : d_a, d_a, 9);
}

__global__ void load_if(const int *from, int *to, int n)
{
    int sum = 0;
    int gain = threadIdx.x < n ? from[threadIdx.x] : 0; // FAULT
    for (int k = 0; k < n; k++)
        sum += to[k] * gain;
    to[N - 1] = sum;
}

SCENE(guarded_load_before_loop, "host-pointer", "argument 1")
{
    fill<<<1, N>>>(d_a);
    load_if<<<1, 1>>>(is_faulty ? table : d_a, d_a, 9);
}

__global__ void load_at_start(const int *from, int *to, int n)
{
    int gain = *from; // FAULT
    int sum = 0;
    for (int k = 0; k < n; k++)
        sum += to[k] * gain;
    to[N - 1] = sum;
}

SCENE(load_as_first_statement, "host-pointer", "argument 1")
{
    fill<<<1, N>>>(d_a);
    load_at_start<<<1, 1>>>(is_faulty ? table : d_a, d_a, 9);
}

SCENE(download_into_pointer, "bad-copy", "without &")
{
    int *result = (int *)calloc(8, sizeof(int));
    fill<<<1, N>>>(d_a);
    if (is_faulty)
        cudaMemcpy(&result, d_a, 8 * sizeof(int), cudaMemcpyDeviceToHost); // FAULT
    OK(cudaMemcpy(result, d_a, 8 * sizeof(int), cudaMemcpyDeviceToHost));
    free(result);
}

SCENE(number_into_pointer, "bad-copy", "is the pointer 'total'")
{
    int *total = table;
    fill<<<1, N>>>(d_a);
    if (is_faulty)
        cudaMemcpy(&total, d_a, sizeof(int), cudaMemcpyDeviceToHost); // FAULT
    OK(cudaMemcpy(total, d_a, sizeof(int), cudaMemcpyDeviceToHost));
}

SCENE(upload_into_pointer, "bad-copy", "is the address of a pointer to 'd_a'")
{
    cudaMemcpy(is_faulty ? (void *)&d_a : d_a, table, BYTES, cudaMemcpyHostToDevice); // FAULT
}

SCENE(upload_from_vector, "bad-copy", "data()")
{
    std::vector<int> data(8);
    if (is_faulty)
        cudaMemcpy(d_a, &data, 8 * sizeof(int), cudaMemcpyHostToDevice); // FAULT
    OK(cudaMemcpy(d_a, &data[0], 8 * sizeof(int), cudaMemcpyHostToDevice));
}

CLEAN(struct_that_starts_with_pointer)
{
    Table t = {(int *)calloc(sizeof t, 1), 4};
    const int *own = t.weights, *rows[2] = {own, own};
    OK(cudaMemcpy(d_a, &t, sizeof t, cudaMemcpyHostToDevice));
    OK(cudaMemcpy(&t, d_a, sizeof t, cudaMemcpyDeviceToHost));
    OK(cudaMemcpy(d_a, &rows, sizeof rows, cudaMemcpyHostToDevice));
    free((void *)own);
}

SCENE(memset_of_pointer, "bad-argument", "is the address of a pointer to 'd_a'")
{
    cudaMemset(is_faulty ? (void *)&d_a : d_a, 0, BYTES); // FAULT
}

SCENE(free_of_pointer, "bad-free", "is the address of a pointer to 'd_a'")
{
    cudaFree(is_faulty ? (void *)&d_a : d_a); // FAULT
}

/* These are what a pointer that was never set may hold. */
static void download_to(void *leftover)
{
    cudaMemcpy(is_faulty ? leftover : table, d_a, 8, cudaMemcpyDeviceToHost); // FAULT
}

SCENE(leftover_number, "bad-copy", "points to no buffer")
{
    download_to((void *)0x123456789abcdef);
}

SCENE(leftover_code, "bad-copy", "points to no buffer")
{
    download_to((void *)download_to);
}

SCENE(leftover_of_library, "bad-copy", "points to no buffer")
{
    download_to(stderr);
}

SCENE(leftover_of_stack, "bad-copy", "points to no buffer")
{
    download_to((char *)__builtin_frame_address(0) - 512);
}

SCENE(leftover_of_start, "bad-copy", "points to no buffer")
{
    download_to(environ);
}

__global__ void fours(int *to, int pitch)
{
    __shared__ __align__(16) int tile[4 * 36];
    tile[threadIdx.x] = 1;
    __syncthreads();                                     // The tile is full.
    int4 four = *(int4 *)&tile[threadIdx.x % 4 * pitch]; // FAULT
    to[threadIdx.x] = four.x + four.y + four.z + four.w;
}

SCENE(vector_in_padded_row, "misaligned", "4 values at once")
{
    fours<<<1, 4 * 36>>>(d_a, is_faulty ? 33 : 36);
}

// Only the block `which` goes wrong, so that the order of blocks does not matter.
__global__ void clear_tile(int which, int count, int step)
{
    __shared__ int tile[32];
    volatile int *cell = tile;
    for (int i = threadIdx.x; i < count && blockIdx.x == which; i += blockDim.x)
        cell[i + step * blockIdx.x] = 0; // FAULT
}

SCENE(loop_past_tile, "out-of-bounds", "If a loop got there in steps of blockDim")
{
    clear_tile<<<3, 32>>>(1, is_faulty ? 33 : 32, 0);
}

SCENE(grid_number_in_tile, "out-of-bounds", "That is the thread's number in the grid")
{
    clear_tile<<<3, 32>>>(2, 32, is_faulty ? 32 : 0);
}
