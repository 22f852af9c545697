#!/usr/bin/env bash
# Prints C that defines, weakly, every function of the real runtime in the folder $1. A call that
# the simulator lacks is then an `unsupported` finding at its line, and not an error of the linker.
set -euo pipefail

echo '_Noreturn void api_unsupported(const char *what);'
echo '#define STUB(name) __attribute__((weak, visibility("default"))) void name(void) { api_unsupported(#name); }'
nm --defined-only --extern-only "$1/libcudart_static.a" 2>/dev/null |
    awk '$2 == "T" && $3 ~ /^(__)?cuda[A-Z]/ { print "STUB(" $3 ")" }' | sort -u
