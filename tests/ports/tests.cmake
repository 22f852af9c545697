foreach(kind bubblewrap user)
    warpup_test(ports/sandbox-${kind} SLOW COMMAND bash tests/ports/sandbox.sh ${kind})
endforeach()
warpup_test(ports/bundle SLOW COMMAND bash tests/ports/bundle.sh)
# Lesson 17 has a port with a Makefile too.
warpup_test(ports/makefile SLOW COMMAND bash tests/ports/makefile.sh)
