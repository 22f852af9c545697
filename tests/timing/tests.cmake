warpup_test(timing/events COMMAND python3 tests/timing/events.py)
