foreach(kind bubblewrap user)
    warpup_test(ports/sandbox-${kind} SLOW COMMAND bash tests/ports/sandbox.sh ${kind})
endforeach()
warpup_test(ports/bundle SLOW COMMAND bash tests/ports/bundle.sh)
