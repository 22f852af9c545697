warpup_test(races/model/long SLOW TIMEOUT 1800
    COMMAND env PROGRAM_COUNT=100000 "${BUILD_DIR}/tests/races/test_model")
warpup_test(races/cub SLOW COMMAND bash tests/races/cub.sh)
warpup_test(races/trials/long SLOW TIMEOUT 1800
    COMMAND env PROGRAM_COUNT=30000 "${BUILD_DIR}/tests/races/test_trials")
