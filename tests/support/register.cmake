# Registers every test with CTest. docs/contributing.md says how to add one.
# The Makefile sets SOURCE_DIR, BUILD_DIR, NVCC and CUDA_LIB before this is read.
cmake_policy(VERSION 3.20)

set(WARPUP "${BUILD_DIR}/bin/warpup")

# warpup_test(NAME [SLOW] [GPU] [TIMEOUT seconds] COMMAND program argument...)
# The command runs at the top of the repository. A GPU test exits 77 when there is no GPU.
function(warpup_test name)
    cmake_parse_arguments(PARSE_ARGV 1 TEST "SLOW;GPU" "TIMEOUT" "COMMAND")
    if(NOT TEST_TIMEOUT)
        set(TEST_TIMEOUT 600)
    endif()
    set(labels "")
    if(TEST_SLOW)
        list(APPEND labels slow)
    endif()
    if(TEST_GPU)
        list(APPEND labels gpu)
    endif()
    set(environment "WARPUP=${WARPUP}" "BUILD_DIR=${BUILD_DIR}" "NVCC=${NVCC}"
        "CUDA_LIB=${CUDA_LIB}" "NO_COLOR=1")
    add_test("${name}" ${TEST_COMMAND})
    set_tests_properties("${name}" PROPERTIES
        WORKING_DIRECTORY "${SOURCE_DIR}"
        ENVIRONMENT "${environment}"
        LABELS "${labels}"
        SKIP_RETURN_CODE 77
        TIMEOUT "${TEST_TIMEOUT}")
endfunction()

# tests/AREA/test_WHAT.c and tests/AREA/test_WHAT.sh become the test AREA/WHAT by themselves.
file(GLOB sources RELATIVE "${SOURCE_DIR}"
    "${SOURCE_DIR}/tests/*/test_*.c" "${SOURCE_DIR}/tests/*/test_*.sh")
foreach(source IN LISTS sources)
    string(REGEX REPLACE "^tests/(.*)/test_(.*)\\.[a-z]+$" "\\1/\\2" name "${source}")
    if(source MATCHES "^(.*)\\.c$")
        warpup_test("${name}" COMMAND "${BUILD_DIR}/${CMAKE_MATCH_1}")
    else()
        warpup_test("${name}" COMMAND bash "${source}")
    endif()
endforeach()

file(GLOB lists "${SOURCE_DIR}/tests/*/tests.cmake")
foreach(list_file IN LISTS lists)
    include("${list_file}")
endforeach()
