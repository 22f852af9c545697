#!/usr/bin/env bash
# Budgets on predicted time, registers and occupancy give one verdict wherever they are judged.
source tests/profile/timed_course.sh
check=("$WARPUP" check 50 --backend sim)

# Sentences are broken to fit the screen.
says() {
    cat "$out" "$err" | tr -s ' \n' ' ' | grep -qF -- "$1" || fail "expected the words: $1"
}

echo 'A miss says both times, the limit, the line and its note.'
expect_status 1 "${check[@]}" --seed 5
says 'flip.cu:9: over-budget: the call would take'
says 'The reference solution takes'
says 'limited by shared memory'
says 'flip.cu:9: note: slow:'
cp "$out" "$work/with-solutions"

echo 'A profile shows the last case at the lines of the file, and leaves the verdict as it was.'
expect_status 1 "${check[@]}" --seed 5 --profile
says 'The case is n = 4096.'
says 'flip.cu:9 sum += tile'
says 'flip_rows: 1 launch, 4096 threads'
says 'Copied: 0 bytes to the device'
[[ $(grep -c 'note: slow' "$out") == 1 ]] || fail 'expected one note'
expect_status 0 "${check[@]}" --profile --case 1 --format json
says '"threads": 1024'
says '"limited_by"'
never_says "$WARPUP_CACHE"
refused 'one exercise' check --profile

echo "The user's card changes nothing, and a changed solution is noticed."
WARPUP_CARD=none WARPUP_SIM_CARD=none expect_status 1 "${check[@]}" --seed 6
says "$(grep over-budget "$work/with-solutions")"
mv solutions/50-own/flip.cu "$work"
cp $own/flip.cu solutions/50-own
expect_status 0 "${check[@]}" --seed 5
never_says slow
mv "$work/flip.cu" solutions/50-own

echo 'A copy without solutions has their times, for any seed. Without those there is no verdict.'
WARPUP_PROGRAM=$WARPUP expect_status 0 bash common/setup/source.sh --without-solutions "$work/bare"
mv solutions "$work"
expect_status 3 "${check[@]}" --seed 5
says 'harness/flip.reference'
cp -r "$work/bare/$own/harness" $own
rm -r "$WARPUP_CACHE/verdicts"
expect_status 1 "${check[@]}" --seed 5
expect_same "$out" "$work/with-solutions"
sed -i '$d' $own/harness/flip.reference
expect_status 3 "${check[@]}" --seed 5
says 'is cut short'
mv "$work/solutions" .

while IFS='|' read -r budget status words; do
    set_budget "$budget"
    expect_status "$status" "${check[@]}"
    says "$words"
done <<'END'
predicted_time <= 0.5 us|1|the budget is 0.5 µs
call: predicted_time <= reference + 1 ms|0|passed
other: predicted_time <= 1 ms|3|applies to no part
predicted_time <= 500|3|needs a unit
bank_conflicts <= reference|1|bank conflicts; the budget is 0
registers <= 8|1|flip.cu:15: over-budget: flip_rows needs
registers <= 255|0|passed
registers <= n|3|is one number
spill_bytes <= 0|0|passed
occupancy >= 50%|0|passed
occupancy <= 50%|3|looks like: occupancy >= 50%
END

echo 'A kernel that spills, and one that crowds others out.'
cat >>$own/flip.cu <<'END'
__global__ void __launch_bounds__(1024, 2) crowded(volatile float *x)
{
    float kept[48];
#pragma unroll
    for (int k = 0; k < 48; k++)
        kept[k] = x[k];
#pragma unroll
    for (int k = 0; k < 48; k++)
        x[k] = kept[k];
}
END
sed -i -e 's/^void flip(/__global__ void crowded(volatile float *);\n&/' \
    -e 's/dim3(32, 32)>>>.*/&\n    crowded<<<1, 1>>>(d_out);/' $own/flip.cu
set_budget 'spill_bytes <= 0'
expect_status 1 "${check[@]}"
says 'over-budget: crowded spills'
set_budget 'occupancy >= 100%'
expect_status 0 "${check[@]}" # One thread's kernel does too little to count.
sed -i 's/    flip_rows<<<n \/ 1024, dim3(32, 32)/    cudaFuncSetAttribute(flip_rows, cudaFuncAttributeMaxDynamicSharedMemorySize, 150000);\n&, 150000/' $own/flip.cu
expect_status 1 "${check[@]}"
says 'flip_rows has an occupancy of 50%'
says 'its shared memory'

echo 'Without ptxas such a budget is an error, and the others are judged as ever.'
mkdir "$work/build"
cp -r "$BUILD_DIR"/{bin,lib,cuda,*.conf} "$work/build"
ln -sfn /nowhere "$work/build/cuda/real-ptxas"
set_budget 'predicted_time <= 1 ms'
expect_status 3 "$work/build/bin/warpup" check 50 --backend sim
says 'ptxas did not tell the registers of'
set_budget 'launches <= 2'
expect_status 0 "$work/build/bin/warpup" check 50 --backend sim
