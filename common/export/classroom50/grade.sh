#!/usr/bin/env bash
# Usage: grade.sh CHECKOUT RESULT. A runner keeps nothing, so it is set up for each submission.
# shellcheck source=common/export/grader.sh
source "${BASH_SOURCE[0]%/*}/grader.sh"
become_root CLASSROOM,ASSIGNMENT,SUBMISSION_TAG,COMMIT_URL,RELEASE_URL,REVIEW_URL bash "$0" "$@"

set_up
# A student's repository is named CLASSROOM-ASSIGNMENT-USERNAME, in lower case.
url=${COMMIT_URL:-} stem=${CLASSROOM:-}-${ASSIGNMENT:-}-
repository=${url%/commit/*} repository=${repository##*/}
student=${repository#"${stem,,}"}
status=0
grade "$(<"$bundle/time-limit")" "$1" --format classroom50 --out "$2" \
    --assignment "$bundle/assignment.ini" --student "${student:-unknown}" || status=$?
[[ ! -f $2 ]] || chmod a+r "$2"
exit "$status"
