# Grades the exercises on every push, in a sandbox. Findings are shown beside their lines.
name: Check
on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: @MINUTES@
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Look for an earlier build of Warpup
        id: earlier
        uses: actions/cache/restore@v5
        with:
          path: /opt/warpup
          key: warpup-grader-ubuntu-24.04-${{ hashFiles('tools/warpup.tar.gz') }}

      - name: Set up Warpup
        run: bash tools/grade.sh set-up

      # Saved before the check, because a job that fails would save nothing afterwards.
      - name: Keep the build
        if: steps.earlier.outputs.cache-hit != 'true'
        uses: actions/cache/save@v5
        with:
          path: /opt/warpup
          key: ${{ steps.earlier.outputs.cache-primary-key }}

      - name: Grade the exercises
        run: bash tools/grade.sh check
