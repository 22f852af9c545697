#!/usr/bin/env bash
# The workflow runs this at the top of the checkout. Usage: grade.sh set-up|check
# It exits with 1 if an exercise failed, and with 3 if one could not be judged.
# shellcheck source=common/export/grader.sh
source "${BASH_SOURCE[0]%/*}/grader.sh"
become_root GITHUB_STEP_SUMMARY bash "$0" "$@"

if [[ ${1:?say set-up or check} == set-up ]]; then
    set_up
    exit
fi

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
log=$folder/log
status=0
grade "$(<"$bundle/time-limit")" "$PWD" --format github --out "$log" \
    --assignment assignment.ini || status=$?
[[ ! -f $log ]] || cat "$log"
if ((status > 1)); then
    echo '::notice title=Needs review::Warpup could not judge every exercise. It is no grade.'
    exit 3
fi
! grep -q '^::error ' "$log"
