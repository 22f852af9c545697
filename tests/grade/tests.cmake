# -B keeps Python's caches out of the source tree.
macro(grade_test name script)
    warpup_test("grade/${name}" COMMAND python3 -B "tests/grade/${script}.py" ${ARGN})
endmacro()

macro(slow_grade_test name script)
    warpup_test("grade/${name}" SLOW TIMEOUT 3600
        COMMAND python3 -B "tests/grade/${script}.py" ${ARGN})
endmacro()

grade_test(confinement-bubblewrap confinement bubblewrap)
grade_test(confinement-user confinement user)
grade_test(compilers-bubblewrap compilers bubblewrap)
grade_test(greedy-bubblewrap greedy bubblewrap Greedy)
grade_test(cheats-bubblewrap cheats bubblewrap OnTheDevice InPlainC)
slow_grade_test(compilers-user compilers user)
slow_grade_test(greedy-user greedy user Greedy)
slow_grade_test(greedy-compile greedy bubblewrap WhileCompiling)
slow_grade_test(cheats-user cheats user)
slow_grade_test(more-cheats-bubblewrap cheats bubblewrap MoreOnTheDevice)

grade_test(old-kernel old_kernel user)

grade_test(layouts layouts)
grade_test(text-stays-text text_stays_text)
grade_test(broken-tools our_faults Tools)
grade_test(full-disk our_faults FullDisk)
grade_test(reruns reruns)
grade_test(usage usage)

slow_grade_test(same-grades same_grades --students=12 two-jobs one-job killed)
slow_grade_test(slurm same_grades --students=6 slurm slurm-cancelled)
warpup_test(grade/every-solution SLOW TIMEOUT 3600 COMMAND bash tests/grade/every_solution.sh)
