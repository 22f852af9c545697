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

# For variants: the names that a student cannot choose. A group may use any member's.
mapfile -t names < <(python3 -I -X utf8 -c '
import json, sys
for user in sorted(json.load(sys.stdin.buffer)["users"], key=lambda user: str(user["id"])):
    email = user.get("email") or ""
    for name in filter(None, (email, email.partition("@")[0], user.get("sid"))):
        print("--variant-of=" + " ".join(str(name).split()))
' </autograder/submission_metadata.json)

# On any other status Gradescope would show "failed to execute", and not the results.
grade "$(<"$bundle/time-limit")" /autograder/submission --format gradescope --out "$results" \
    --assignment "$bundle/assignment.ini" --secret "$bundle/secret" "${names[@]}" \
    --student "user-${student:-unknown}-$(fingerprint /autograder/submission)" || true
