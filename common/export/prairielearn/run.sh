#!/usr/bin/env bash
# PrairieLearn runs this for each submission, as root. The question's tests/ is /grade/tests, so
# the points and the time limit change without a new image.
results=/grade/results/results.json
mkdir -p "${results%/*}" /grade/student
cp /grade/tests/not-judged.json "$results"

# shellcheck source=common/export/grader.sh
source /warpup/grader.sh
chmod go-rwx /grade/tests
chmod go-w /grade "${results%/*}" "$results"

# The grader is not told who the student is, but each has a variant of the question.
variant=$(python3 -I -c 'import json, sys; print(json.load(sys.stdin.buffer)["variant_seed"])' \
    </grade/data/data.json) || variant=unknown
# With variants of the exercises, server.py has given the student a name.
student=$(python3 -I -c 'import json, sys; print(json.load(sys.stdin.buffer)["params"]["student"])' \
    </grade/data/data.json 2>/dev/null) || student=unknown

grade "$(</grade/tests/time-limit)" /grade/student --format prairielearn --out "$results" \
    --assignment /grade/tests/assignment.ini --secret /grade/tests/secret --variant-of "$student" \
    --student "variant-$variant-$(fingerprint /grade/student)" || true
