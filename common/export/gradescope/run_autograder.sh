#!/usr/bin/env bash
# Gradescope runs this for each submission, as root.
results=/autograder/results/results.json
mkdir -p "${results%/*}"
cp /autograder/source/not-judged.json "$results"

# shellcheck source=common/export/grader.sh
source /autograder/source/grader.sh
# Only root has business with the secret, the earlier results and these ones.
chmod go-rwx /autograder

student=$(python3 -I -c '
import json, sys
print("+".join(sorted(str(user["id"]) for user in json.load(sys.stdin.buffer)["users"])))
' </autograder/submission_metadata.json) || student=

# On any other status Gradescope would show "failed to execute", and not the results.
grade "$(<"$bundle/time-limit")" /autograder/submission --format gradescope --out "$results" \
    --assignment "$bundle/assignment.ini" --secret "$bundle/secret" \
    --student "user-${student:-unknown}-$(fingerprint /autograder/submission)" || true
