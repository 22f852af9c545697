foreach(kind bubblewrap user none)
    warpup_test(profile/sandbox-${kind} SLOW COMMAND bash tests/profile/sandbox.sh ${kind})
endforeach()
warpup_test(profile/pages SLOW COMMAND python3 tests/profile/pages.py)
