#!/usr/bin/env bash
# Runs the steps of nvcc for one file, with the host's side and the device's at once. It prints what
# nvcc would, in the same order. sides.c makes its arguments.
# Usage: sides.sh RULE ID HOST DEVICE_AHEAD DEVICE REST
#   HOST          writes the module's name to ID, and what it read to RULE
#   DEVICE        reads ID, so it cannot start before HOST ends; it writes what it read to ID.rule
#   DEVICE_AHEAD  is the same, but works out the name for itself, in ID.ahead
rule=$1 id=$2 host=$3 device_ahead=$4 device=$5 rest=$6

step() {
    sh -c "$1"
    local status=$?
    ((status <= 128 || status == 255)) || echo "a step of nvcc died due to signal $((status - 128))"
    return $status
}

# A job in the background would otherwise outlive Ctrl-C.
(trap - INT && step "$device_ahead") >"$id.log" 2>&1 &
step "$host" || exit
wait $!
status=$?

# The name comes from the first function that the file exports, on which the sides may disagree.
if ((status == 0)) && ! cmp -s "$id" "$id.ahead"; then
    step "$device" >"$id.log" 2>&1
    status=$?
fi
cat "$id.log"
cat "$id.rule" >>"$rule" 2>/dev/null || rm -f "$rule"
((status == 0)) || exit $status
step "$rest"
