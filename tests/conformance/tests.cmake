# The simulator against what an H100 did. docs/simulator.md describes the corpus.
set(folder tests/conformance)

function(corpus_files result pattern)
    file(GLOB found RELATIVE "${SOURCE_DIR}" "${SOURCE_DIR}/${folder}/${pattern}")
    set(${result} ${found} PARENT_SCOPE)
endfunction()

# The second corpus doubles the time that compiling takes, so it is left to `make test-full`.
foreach(corpus "" more-)
    set(speed "")
    if(corpus)
        set(speed SLOW)
    endif()

    corpus_files(programs ${corpus}programs/*.cu)
    foreach(program IN LISTS programs)
        get_filename_component(name ${program} NAME_WE)
        warpup_test(conformance/${corpus}programs/${name} ${speed}
            COMMAND bash ${folder}/program.sh ${program})
        warpup_test(conformance/${corpus}programs/${name}/gpu GPU SLOW
            COMMAND env BACKEND=gpu bash ${folder}/program.sh ${program})
    endforeach()

    corpus_files(tables ${corpus}mistakes/expected.tsv)
    foreach(table IN LISTS tables)
        file(STRINGS "${SOURCE_DIR}/${table}" rows)
        list(POP_FRONT rows)
        foreach(row IN LISTS rows)
            string(REPLACE "\t" ";" fields "${row}")
            list(POP_FRONT fields name kinds)
            warpup_test(conformance/${corpus}mistakes/${name} ${speed}
                COMMAND bash ${folder}/mistake.sh ${folder}/${corpus}mistakes/${name}.cu ${kinds})
        endforeach()
    endforeach()
endforeach()

corpus_files(errors build-errors/*)
foreach(error IN LISTS errors)
    get_filename_component(name ${error} NAME_WE)
    warpup_test(conformance/build-errors/${name} COMMAND bash ${folder}/build_error.sh ${error})
endforeach()

warpup_test(conformance/instructions COMMAND bash ${folder}/instructions.sh)
warpup_test(conformance/instructions/gpu GPU COMMAND env BACKEND=gpu bash ${folder}/instructions.sh)
