#!/usr/bin/env bash
# With no nvcc or ctest on PATH, make fetches both, and they work. This one needs the network.
# shellcheck source=tests/setup/common.sh
source tests/setup/common.sh

PATH=$(path_without 'nvcc|ctest|cmake')
make BUILD="$scratch/build" test TESTS='^demo/'
grep -q "^NVCC=$scratch/build/tools/" "$scratch/build/toolkit.conf" || fail "nvcc is not ours"
"$scratch/build/bin/warpup" check 05 --solutions
