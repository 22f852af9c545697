foreach(kind bubblewrap user none)
    warpup_test(profile/sandbox-${kind} SLOW COMMAND bash tests/profile/sandbox.sh ${kind})
endforeach()
