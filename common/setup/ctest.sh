#!/usr/bin/env bash
# Runs CTest on the tests registered in BUILD, first fetching it if none is installed.
# Usage: ctest.sh BUILD [CTEST OPTION...]
set -euo pipefail
# shellcheck source=common/setup/lib.sh
source "${BASH_SOURCE[0]%/*}/lib.sh"

build=$1
shift

# --test-dir came with CMake 3.20, so its presence stands for a recent enough version.
if have ctest && [[ $(ctest --help 2>/dev/null) == *--test-dir* ]]; then
    ctest=ctest
else
    install_wheels "$build" cmake CTest "install CMake 3.20 or later"
    ctest=$build/tools/cmake/cmake/data/bin/ctest
fi
exec "$ctest" --test-dir "$build" --no-tests=error --output-on-failure "$@"
