foreach(kind bubblewrap user)
    warpup_test(ports/sandbox-${kind} SLOW COMMAND bash tests/ports/sandbox.sh ${kind})
endforeach()
