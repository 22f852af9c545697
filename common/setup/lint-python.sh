#!/usr/bin/env bash
# Runs ruff and mypy, at pinned versions, on Python files.
# Usage: lint-python.sh BUILD FILE...
set -euo pipefail
# shellcheck source=common/setup/lib.sh
source "${BASH_SOURCE[0]%/*}/lib.sh"

build=$1
shift
install_wheels "$build" python-lint "ruff and mypy" "leave Python unlinted"
tools=$build/tools/python-lint

# ANN401 forbids Any, which is what parsed JSON is.
"$tools/bin/ruff" check --quiet --no-cache --line-length 100 \
    --select E,F,W,I,B,UP,ANN --ignore ANN401 "$@"
"$tools/bin/ruff" format --check --quiet --no-cache --line-length 100 "$@"
PYTHONPATH=$tools python3 -m mypy --strict --no-error-summary --cache-dir "$build/lint/mypy" "$@"
