warpup_test(setup/from_wheels SLOW TIMEOUT 1800 COMMAND bash tests/setup/from_wheels.sh)
