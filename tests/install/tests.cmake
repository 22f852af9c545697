warpup_test(install/runner SLOW TIMEOUT 1800 COMMAND bash tests/install/runner.sh)
warpup_test(install/programs SLOW TIMEOUT 1800 COMMAND bash tests/install/programs.sh)
