/* The names and descriptions of errors, spelt as the real runtime spells them. */
#include "base/alloc.h"
#include "sim/runtime/api.h"

typedef struct {
    cudaError_t code;
    const char *name, *description;
} error_words;

#define WORDS(code, description) \
    {                            \
        code, #code, description \
    }

static const error_words known[] = {
    WORDS(cudaSuccess, "no error"),
    WORDS(cudaErrorInvalidValue, "invalid argument"),
    WORDS(cudaErrorMemoryAllocation, "out of memory"),
    WORDS(cudaErrorInitializationError, "initialization error"),
    WORDS(cudaErrorCudartUnloading, "driver shutting down"),
    WORDS(cudaErrorInvalidConfiguration, "invalid configuration argument"),
    WORDS(cudaErrorInvalidPitchValue, "invalid pitch argument"),
    WORDS(cudaErrorInvalidSymbol, "invalid device symbol"),
    WORDS(cudaErrorInvalidHostPointer, "invalid host pointer"),
    WORDS(cudaErrorInvalidDevicePointer, "invalid device pointer"),
    WORDS(cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"),
    WORDS(cudaErrorInsufficientDriver,
          "CUDA driver version is insufficient for CUDA runtime version"),
    WORDS(cudaErrorMissingConfiguration, "__global__ function call is not configured"),
    WORDS(cudaErrorInvalidDeviceFunction, "invalid device function"),
    WORDS(cudaErrorNoDevice, "no CUDA-capable device is detected"),
    WORDS(cudaErrorInvalidDevice, "invalid device ordinal"),
    WORDS(cudaErrorInvalidKernelImage, "device kernel image is invalid"),
    WORDS(cudaErrorNoKernelImageForDevice,
          "no kernel image is available for execution on the device"),
    WORDS(cudaErrorUnsupportedLimit, "limit is not supported on this architecture"),
    WORDS(cudaErrorInvalidPtx, "a PTX JIT compilation failed"),
    WORDS(cudaErrorInvalidResourceHandle, "invalid resource handle"),
    WORDS(cudaErrorSymbolNotFound, "named symbol not found"),
    WORDS(cudaErrorNotReady, "device not ready"),
    WORDS(cudaErrorIllegalAddress, "an illegal memory access was encountered"),
    WORDS(cudaErrorLaunchOutOfResources, "too many resources requested for launch"),
    WORDS(cudaErrorLaunchTimeout, "the launch timed out and was terminated"),
    WORDS(cudaErrorAssert, "device-side assert triggered"),
    WORDS(cudaErrorHostMemoryAlreadyRegistered,
          "part or all of the requested memory range is already mapped"),
    WORDS(cudaErrorHostMemoryNotRegistered,
          "pointer does not correspond to a registered memory region"),
    WORDS(cudaErrorIllegalInstruction, "an illegal instruction was encountered"),
    WORDS(cudaErrorMisalignedAddress, "misaligned address"),
    WORDS(cudaErrorLaunchFailure, "unspecified launch failure"),
    WORDS(cudaErrorNotPermitted, "operation not permitted"),
    WORDS(cudaErrorNotSupported, "operation not supported"),
    WORDS(cudaErrorUnknown, "unknown error"),
};

static const error_words *words_for(cudaError_t error)
{
    static const error_words unknown = {cudaErrorUnknown, "unrecognized error code",
                                        "unrecognized error code"};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (known[i].code == error)
            return &known[i];
    return &unknown;
}

EXPORTED const char *cudaGetErrorName(cudaError_t error)
{
    return words_for(error)->name;
}

EXPORTED const char *cudaGetErrorString(cudaError_t error)
{
    return words_for(error)->description;
}
