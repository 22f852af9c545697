#!/usr/bin/env bash
# A wrong result comes with its smallest case, the inputs, the pattern and the command to repeat it.
source tests/commands/common.sh
copy_exercises 01-host-particles/frame-time
cd "$course"

# check_loop CONDITION [MORE]: checks an answer that moves the particles that meet the condition.
check_loop() {
    cat >lessons/01-host-particles/frame-time.c <<END
#include "particles.h"
void fall(Particle *p, int n, float frame_ms)
{
    for (int i = 0; i < n; i++)
        if ($1)
            p[i].y -= p[i].velocity * frame_ms * 0.001f ${2:-};
}
END
    expect_status 1 "$WARPUP" check 01 --seed 7
}

check_loop 1 '* 2'
says 'Inputs: n = 1, frames = 1, frame_ms = 16'
says 'particles[0] = {0, 100, 10}'
says '99.84         99.68  <- wrong'
says 'check 01-host-particles/frame-time --seed 7'
never_says Pattern

check_loop 1 '+ 0.0005f'
says 'Pattern: rounding only'

echo 'These two fail alike on 33 particles, and larger cases tell them apart.'
check_loop 'i < 32'
says 'shows it: 33 particles'
says 'Pattern: only the first block. The first 32 elements'
check_loop 'n < 32 || i < n / 32 * 32'
says 'Pattern: only the tail. The first 32 of 33 elements'
says 'particles[32] = {'

echo 'A remembered verdict says as much.'
expect_status 1 "$WARPUP" check 01 --seed 7 --format json
says '"case_detail": "Pattern: only the tail'
