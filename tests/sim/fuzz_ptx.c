/* The libFuzzer target that fuzz.sh builds. */
#include "decode_all.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    decode_all((const char *)bytes, length);
    return 0;
}
