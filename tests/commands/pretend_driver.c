/* Stands in for libcuda.so.1. It describes a card that the environment chooses, and runs nothing.
 */
#include <stdio.h>
#include <stdlib.h>

static int setting(const char *name)
{
    const char *value = getenv(name);
    return value ? (int)strtol(value, NULL, 10) : 0;
}

int cuInit(unsigned flags)
{
    (void)flags;
    return setting("PRETEND_STATUS");
}

int cuDriverGetVersion(int *version)
{
    *version = setting("PRETEND_CUDA");
    return 0;
}

int cuDeviceGet(int *device, int ordinal)
{
    *device = ordinal;
    return 0;
}

int cuDeviceGetName(char *name, int size_bytes, int device)
{
    snprintf(name, (size_t)size_bytes, "Pretend card %d", device);
    return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device)
{
    (void)device;
    *value = setting(attribute == 75 ? "PRETEND_MAJOR" : "PRETEND_MINOR");
    return 0;
}
