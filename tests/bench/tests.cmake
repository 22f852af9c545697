# Every lesson's benchmarks are tested, by being there. Their peers take long to compile.
file(GLOB manifests RELATIVE "${SOURCE_DIR}/lessons" "${SOURCE_DIR}/lessons/*/harness/bench.ini")

foreach(manifest IN LISTS manifests)
    string(REGEX REPLACE "/.*" "" lesson "${manifest}")
    warpup_test(bench/${lesson}/sizes SLOW TIMEOUT 1800 COMMAND bash tests/bench/sizes.sh ${lesson} sim)
    warpup_test(bench/${lesson}/gpu GPU COMMAND bash tests/bench/sizes.sh ${lesson} gpu)
endforeach()
warpup_test(bench/nested SLOW COMMAND bash tests/bench/nested.sh)
