warpup_test(timing/events COMMAND python3 tests/timing/events.py)
warpup_test(timing/model COMMAND python3 tests/timing/model.py)
