#!/usr/bin/env bash
# The sectors of one warp are those that the layout implies.
source tests/commands/common.sh
id=05-aos-to-soa/struct-of-arrays
cd "$work"

echo '32 floats in a row are 128 bytes.'
expect_status 0 "$WARPUP" demo "$id" --sectors --solutions --format json
expect_first lanes 32
expect_first sectors 4
expect_first used_bytes 128

echo '32 structs of 28 bytes span 896, and each sector holds a wanted float.'
expect_status 0 "$WARPUP" demo "$id" --sectors --starters --out 'a warp.svg'
says '32 lanes, 28 sectors, 128 of 896 bytes used (14%)'
request_count=$(grep -c 'bytes used' "$out")
[ "$(grep -c '<path' 'a warp.svg')" -eq $((32 * request_count)) ] || fail 'a lane has no line'

echo 'With no run, there is no picture.'
expect_status 1 "$WARPUP" demo "$id" --sectors --from . --out none.svg
says 'nothing to draw'
[ ! -e none.svg ] || fail 'an empty picture was written'
