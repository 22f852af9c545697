warpup_test(timing/events COMMAND python3 tests/timing/events.py)
warpup_test(timing/model COMMAND python3 tests/timing/model.py)
foreach(card h100 h200)
    warpup_test(timing/accuracy-${card} SLOW COMMAND python3 tests/timing/accuracy.py
        tests/timing/recorded/${card}.tsv --most-error 0.15)
endforeach()
