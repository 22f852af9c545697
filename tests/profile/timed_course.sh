# shellcheck shell=bash
# A course with one exercise, 50-own/flip, whose starter is right and slow. Sourced, not run.
source tests/commands/common.sh
copy_course 01-host-particles
cd "$course"
own=lessons/50-own manifest=lessons/50-own/lesson.ini
mkdir -p $own solutions/50-own
cat >$own/flip.cu <<'END'
__global__ void flip_rows(float *out, const float *in, int n)
{
    __shared__ float tile[32][32];
    int i = blockIdx.x * 1024 + threadIdx.y * 32 + threadIdx.x;
    tile[threadIdx.y][threadIdx.x] = in[i];
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 32; k++)
        sum += tile[threadIdx.x][k] * tile[threadIdx.y][k];
    out[i] = sum;
}

void flip(float *d_out, const float *d_in, int n)
{
    flip_rows<<<n / 1024, dim3(32, 32)>>>(d_out, d_in, n);
}
END
sed 's/tile\[32\]\[32\]/tile[32][33]/' $own/flip.cu >solutions/50-own/flip.cu
cat >"$work/lesson.ini" <<'END'
version = 1
title = Our own

[exercise flip]
title = Multiply tiles by their mirror images
starter-fails = over-budget
hint = One.
hint = Two.
hint = Three.
signature = void flip(float *d_out, const float *d_in, int n)
cases = n: 1024, 4096
input = float in[n] = random_between(1, 2)
output = float out[n]
original = for (int i = 0; i < n; i++) for (int k = 0; k < 32; k++)
    out[i] += in[i / 1024 * 1024 + i % 32 * 32 + k] * in[i / 32 * 32 + k]
tolerance = relative 1e-5
END

set_budget() {
    { cat "$work/lesson.ini" && echo "budget = $1"; } >$manifest
}

set_budget 'predicted_time <= 1.2 * reference'
expect_status 0 "$WARPUP" try 50 --new-starter --seeds 1
