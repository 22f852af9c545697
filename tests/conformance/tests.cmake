# The simulator against what an H100 did. docs/simulator.md describes the corpus.
set(folder tests/conformance)

function(corpus_files result pattern)
    file(GLOB found RELATIVE "${SOURCE_DIR}" "${SOURCE_DIR}/${folder}/${pattern}")
    set(${result} ${found} PARENT_SCOPE)
endfunction()

# `make test` builds the first corpus in two bundles, and leaves the second, and each file built by
# itself, to `make test-full`.
foreach(part programs mistakes more-programs more-mistakes)
    corpus_files(files ${part}/*.cu)
    foreach(file IN LISTS files)
        get_filename_component(name ${file} NAME_WE)
        warpup_test(conformance/${part}/${name} SLOW COMMAND bash ${folder}/corpus.sh ${file})
        if(part MATCHES programs)
            warpup_test(conformance/${part}/${name}/gpu GPU SLOW
                COMMAND env BACKEND=gpu bash ${folder}/corpus.sh ${file})
        endif()
        # The solutions that use Thrust and CUB make the same calls as these programs.
        if(part MATCHES ^more- OR file MATCHES "programs/(thrust|cub)-|thrust-sort-less-or-equal|lambda-captures-this|parent-reads")
            continue()
        elseif(name MATCHES "^(thrust|cub)-")
            list(APPEND with_libraries ${file})
        else()
            list(APPEND plain ${file})
        endif()
    endforeach()
endforeach()
warpup_test(conformance/corpus COMMAND bash ${folder}/corpus.sh ${plain})
warpup_test(conformance/corpus-libraries COMMAND bash ${folder}/corpus.sh ${with_libraries})
warpup_test(conformance/corpus/any-jobs SLOW
    COMMAND env "JOB_COUNTS=1 2 7" bash ${folder}/corpus.sh ${plain})
warpup_test(conformance/corpus-libraries/any-jobs SLOW
    COMMAND env "JOB_COUNTS=1 2 7" bash ${folder}/corpus.sh ${with_libraries})

corpus_files(files features/*.cu)
foreach(file IN LISTS files)
    get_filename_component(name ${file} NAME_WE)
    warpup_test(conformance/features/${name} SLOW COMMAND bash ${folder}/corpus.sh ${file})
    warpup_test(conformance/features/${name}/gpu GPU SLOW
        COMMAND env BACKEND=gpu bash ${folder}/corpus.sh ${file})
endforeach()

corpus_files(errors build-errors/*)
foreach(error IN LISTS errors)
    get_filename_component(name ${error} NAME_WE)
    set(pace "")
    if(name STREQUAL device-vector-of-vectors) # It alone compiles Thrust.
        set(pace SLOW)
    endif()
    warpup_test(conformance/build-errors/${name} ${pace} COMMAND bash ${folder}/build_error.sh ${error})
endforeach()

foreach(part waiting unwritten)
    warpup_test(conformance/order/${part} COMMAND bash ${folder}/scenes.sh ${folder}/order/${part}.cu -O2)
    warpup_test(conformance/order/${part}/unoptimised SLOW
        COMMAND bash ${folder}/scenes.sh ${folder}/order/${part}.cu)
endforeach()
warpup_test(conformance/order/calls COMMAND bash ${folder}/scenes.sh ${folder}/order/calls.cu -O2)
warpup_test(conformance/order/advice
    COMMAND bash ${folder}/scenes.sh ${folder}/order/advice.cu -O2 --extended-lambda)
warpup_test(conformance/order/unwritten/vectorised SLOW
    COMMAND bash ${folder}/scenes.sh ${folder}/order/unwritten.cu -O3 -Xcompiler -march=native,-mno-avx512f)

warpup_test(conformance/instructions COMMAND bash ${folder}/instructions.sh)
foreach(part sm90 matrices fragments staging)
    warpup_test(conformance/instructions/${part} COMMAND bash ${folder}/later_targets.sh ${part})
    warpup_test(conformance/instructions/${part}/gpu GPU SLOW
        COMMAND env BACKEND=gpu bash ${folder}/later_targets.sh ${part})
endforeach()
warpup_test(conformance/instructions/staging-sm80 SLOW COMMAND bash ${folder}/later_targets.sh staging 80)
warpup_test(conformance/instructions/gpu GPU COMMAND env BACKEND=gpu bash ${folder}/instructions.sh)

foreach(part children grids calls groups)
    set(pace "")
    if(part STREQUAL groups)
        set(pace SLOW)
    endif()
    warpup_test(conformance/launches/${part} ${pace} COMMAND bash ${folder}/launches.sh ${part})
    warpup_test(conformance/launches/${part}/gpu GPU SLOW
        COMMAND env BACKEND=gpu bash ${folder}/launches.sh ${part})
endforeach()
warpup_test(conformance/project/make COMMAND bash ${folder}/project.sh make)
warpup_test(conformance/project/cmake SLOW COMMAND bash ${folder}/project.sh cmake)
warpup_test(conformance/linking SLOW COMMAND bash ${folder}/linking.sh)
