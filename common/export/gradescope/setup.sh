#!/usr/bin/env bash
# Gradescope runs this once, as root, to make the image.
# shellcheck source=common/export/grader.sh
source /autograder/source/grader.sh

chmod go-rwx /autograder/source
set_up
compile_ahead "$bundle/assignment.ini"
