#include <string.h>

#include "fall_judge.h"

enum { MAX_BLOCK_SIZE = 1024, NO_SUCH_DEVICE = 999 };

static void add_case(suite *s, int n, int device, int block_size, bool kernel_dies)
{
    trial *t =
        suite_add(s, "%d particle%s, device %d and blocks of %d threads%s", n, text_plural(n),
                  device, block_size, kernel_dies ? ", in a kernel that dies" : "");
    add_particles(t, n);
    trial_set_int(t, "device", device);
    trial_set_int(t, "block_size", block_size);
    trial_set_int(t, "kernel_dies", kernel_dies);
}

/* The last case is one that works, because the rules on device work apply to it. */
void judge_prepare(suite *s)
{
    add_case(s, 1, 0, 128, false);
    add_case(s, 1, 0, 2048, false);
    add_case(s, 1, NO_SUCH_DEVICE, 128, false);
    add_case(s, 1, 0, 128, true);
    add_case(s, 129, 0, 32, false);
    add_case(s, 1025, 0, MAX_BLOCK_SIZE, false);
    add_case(s, 1025, 0, MAX_BLOCK_SIZE + 1, false);
    add_case(s, 5003, 0, 256, false);
}

static void judge_refusal(trial *t, const char *step, bool is_right_error)
{
    int n = trial_int(t, "n"), status = trial_result_int(t, "status");
    const void *after = trial_result(t, "particles", n, sizeof(Particle));
    if (status == cudaSuccess)
        judge_fail(t,
                   "fall_checked returned cudaSuccess, where %s must fail\nReturn the error that "
                   "CUDA gives. cudaGetLastError gives it only once, so keep it in a variable.",
                   step);
    else if (!is_right_error)
        judge_fail(t,
                   "fall_checked returned error %d, which is not what %s gives\nReturn the first "
                   "error, just as CUDA gave it.",
                   status, step);
    else if (memcmp(after, trial_array(t, "particles"), n * sizeof(Particle)) != 0)
        judge_fail(t,
                   "%s failed, but the particles moved all the same\nReturn at the first error, "
                   "and do nothing after it.",
                   step);
}

void judge_trial(trial *t)
{
    int status = trial_result_int(t, "status");
    if (trial_int(t, "device") == NO_SUCH_DEVICE)
        judge_refusal(t, "cudaSetDevice", status == cudaErrorInvalidDevice);
    else if (trial_int(t, "block_size") >
             MAX_BLOCK_SIZE) // CUDA 13 gives the one, and 12 the other.
        judge_refusal(t, "the launch",
                      status == cudaErrorInvalidValue || status == cudaErrorInvalidConfiguration);
    else if (trial_result_int(t, "died"))
        judge_refusal(t, "the wait for the kernel", status == cudaErrorLaunchFailure);
    else if (status != cudaSuccess)
        judge_fail(t, "fall_checked returned error %d, where nothing should fail", status);
    else
        judge_one_frame(t);
}
