#!/usr/bin/env bash
# An author scaffolds an exercise and tries it, and is told what is wrong with it.
source tests/commands/common.sh
copy_course 01-host-particles
cd "$course"
manifest=lessons/01-host-particles/lesson.ini

echo 'new replaces nothing.'
echo mine >solutions/01-host-particles/taken.md
while read -r id words; do
    refused "$words" new "$id"
done <<'END'
01/frame-time exists already
01/taken taken.md is in the way
01/../x is LESSON/NAME
01-other/x has that number already
vectors/x named like 50-my-topic
END
expect_same $manifest "$root/$manifest"

echo 'A tolerance that is too tight shows at some seed, in digits that differ.'
cat >>$manifest <<'END'
[exercise thirds]
title = Thirds
file = thirds.c
starter-fails = wrong-result
hint = 1
hint = 2
hint = 3
signature = int thirds(float *y, const float *x, int n)
cases = n: 0, 1
input = float x[n] = random_between(300, 400)
output = float y[n]
output = int count
original = for (int i = 0; i < n; i++) y[i] = x[i] / 3; count = n
tolerance = exact
END
starter=lessons/01-host-particles/thirds.c solution=solutions/01-host-particles/thirds.c
echo 'int thirds(float *y, const float *x, int n) { if (n) *y = *x * (1 / 3.0f); return n; }' >$solution
sed 's/return n/return 7/' $solution >$starter
expect_status 1 "$WARPUP" try 01/thirds
says 'the solution should pass'
grep -P 'y\[0\] should be (\d+\.\d{6}), but is (?!\1)\d' "$out" || fail 'the two values look alike'
sed -i 's/^tolerance = exact$/tolerance = relative 1e-6/' $manifest
expect_status 0 "$WARPUP" try 01/thirds
expect_status 1 "$WARPUP" check 01/thirds
says 'count should be 0, but is 7'
says 'n = 0'

echo 'A starter is kept once it is listed, and one that passes is refused.'
cp $starter "$work/starter.c"
expect_status 0 "$WARPUP" try 01/thirds --new-starter --seeds 1
expect_status 0 sha256sum --check <(common/setup/starters.sh --list)
says thirds.c
cp $solution $starter
expect_status 1 "$WARPUP" try 01/thirds --new-starter --seeds 1
says 'the starter should fail as wrong-result'
expect_status 0 "$WARPUP" reset 01/thirds
expect_same $starter "$work/starter.c"

echo 'One that was edited before make ran comes from git, or is reported as lost.'
rm -r .warpup/starters
git init -q && git add lessons && git -c user.name=A -c user.email=a@example.com commit -qm Start
cp $solution $starter
common/setup/starters.sh
expect_same .warpup/starters/01-host-particles/thirds.c "$work/starter.c"
rm -rf .git .warpup/starters
expect_status 0 common/setup/starters.sh
says 'thirds.c was edited before a copy was kept'
expect_status 3 "$WARPUP" reset 01/thirds

echo 'Doubles and bytes are compared and shown as such, and a kernel may be all there is to write.'
cat >>$manifest <<'END'
[exercise halves]
title = Halves
starter-fails = wrong-result
hint = 1
hint = 2
hint = 3
  budget = launches <= 0
signature = __global__ void halve(double *y, unsigned char *marks, int n)
call = halve<<<n / 64 + 1, 64>>>(d_y, d_marks, n)
cases = n: 1000, 2
in-out = double y[n] = 3 + 1e-12
output = unsigned char marks[n]
original = for (int i = 0; i < n; i++) { y[i] /= 2; marks[i] = 200; }
tolerance = relative 1e-14
END
printf '%s\n' '__global__ void halve(double *y, unsigned char *marks, int n)' \
    '{ int i = blockIdx.x * 64 + threadIdx.x; if (i < n) { y[i] = y[i] / 2; marks[i] = 200; } }' |
    tee "${solution%/*}/halves.cu" | sed 's/= y\[i\]/= (float)y[i]/' >"${starter%/*}/halves.cu"
expect_status 1 "$WARPUP" try 01/halves
says 'the last case is so small'
says "this 'budget' is indented"
sed -i 's/1000, 2$/2, 1000/' $manifest
expect_status 0 "$WARPUP" try 01/halves --seeds 2
expect_status 1 "$WARPUP" check 01/halves --backend sim
says 'y[0] should be 1.50000000000'
says 'y[0 to 1] = 3, 3'
sed -i '/^\[exercise halves/,$ d' $manifest

echo "A mistake in a declaration's C is named at its line of the manifest."
while IFS='|' read -r edit line words; do
    cp $manifest "$work/whole.ini"
    sed -i "/^\[exercise thirds/,\$ { $edit }" $manifest
    expect_status 3 "$WARPUP" check 01/thirds --solutions
    says "$words"
    [[ -z $line ]] || says "lesson.ini:$(grep -nF "$line" $manifest | tail -n 1 | cut -d: -f1):"
    cp "$work/whole.ini" $manifest
done <<'END'
s/x\[i\] \/ 3/z[i] \/ 3/|z[i]|undeclared
s/^output = float y/output = div_t z[n]\noriginal = (void)z\n&/||name all its members in order
/^tolerance/d|float y[n]|y needs a tolerance
s/1e-6/1e6/||would let any answer pass
s/^cases = n: 0, 1$/cases = (n, x): (3, {1, 2})/||lists 8 bytes for 'x'
END
