warpup_test(commands/notes-everywhere SLOW COMMAND bash tests/commands/test_notes.sh everywhere)
warpup_test(commands/same-ptx SLOW TIMEOUT 1200 COMMAND bash tests/commands/same_ptx.sh
    05-aos-to-soa/zip-iterator 06-flat-arrays/vec3-transform 07-reduce-and-scan/exclusive-scan
    08-reduce-by-key/sum-with-cub 08-reduce-by-key/sum-with-thrust 09-growing-mesh/remove-if)
warpup_test(commands/without-half SLOW COMMAND bash tests/commands/without_half.sh)
# Every lesson's tests compile both sides at once too.
warpup_test(commands/sides SLOW COMMAND bash tests/commands/sides.sh)
