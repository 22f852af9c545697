#!/usr/bin/env bash
# The Dockerfile runs this once, as root.
# shellcheck source=common/export/grader.sh
source /warpup/grader.sh

chmod +x "$bundle/run.sh"
set_up
compile_ahead "$bundle/assignment.ini"
