#!/usr/bin/env bash
# A card file steers the prediction, a bad one is refused with its cause, and calibrate needs a GPU.
source tests/commands/common.sh
cd "$work"
echo '__global__ void k() {} int main() { k<<<1, 1>>>(); }' >empty.cu

echo 'As an editor on Windows saves it.'
sed -e '1s/^/\xef\xbb\xbf/' -e 's/^name.*/Name = Mine/' -e 's/^launch_ns.*/LAUNCH_NS = 900000/' \
    -e 's/$/\r/' "$root/common/cards/h200.ini" >mine.ini
expect_status 0 "$WARPUP" run --profile --card mine.ini --report report.json empty.cu
says 'Times on the Mine'
says '900 µs'
expect_first card Mine report.json
WARPUP_CARD=mine.ini expect_status 0 "$WARPUP" run --profile empty.cu
says 'Times on the Mine'

while IFS='|' read -r edit words; do
    sed "$edit" "$root/common/cards/h200.ini" >bad.ini
    refused "$words" run --card bad.ini empty.cu
    says bad.ini
done <<'END'
s/^version.*/version = 99/|version
d|version
/^clock_ghz/d|lacks 'clock_ghz'
/^clock_ghz/p|'clock_ghz' is given twice
s/^clock_ghz/clock/|no constant 'clock'
s/^clock_ghz.*/clock_ghz = 1,9/|not '1,9'
s/^clock_ghz.*/clock_ghz = nan/|not 'nan'
s/^clock_ghz.*/clock_ghz = 0/|takes a number
s/^clock_ghz.*/clock_ghz = -2/|takes a number
s/^clock_ghz.*/clock_ghz =/|takes a number
s/^processors.*/processors = 0.5/|1 or more
END
refused 'nor a file that can be read' run --card h1000 empty.cu
refused 'nor a file that can be read' run --card . empty.cu

refused 'only --out FILE' calibrate
refused 'mine.ini exists' calibrate --out mine.ini
CUDA_VISIBLE_DEVICES='' expect_status 3 "$WARPUP" calibrate --out new.ini
says 'no GPU'
expect_absent new.ini
