# Checks the exercises on every push, on the simulated GPU. Findings are shown beside their lines.
name: Check
on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Look for an earlier build of Warpup
        id: earlier
        uses: actions/cache/restore@v5
        with:
          path: ~/.cache/warpup/courses
          key: warpup-ubuntu-24.04-${{ hashFiles('tools/warpup.tar.gz') }}

      - name: Set up Warpup
        run: bash tools/get-warpup.sh

      # Saved before the check, because a job that fails would save nothing afterwards.
      - name: Keep the build
        if: steps.earlier.outputs.cache-hit != 'true'
        uses: actions/cache/save@v5
        with:
          path: ~/.cache/warpup/courses
          key: ${{ steps.earlier.outputs.cache-primary-key }}

      - name: Check the exercises
        run: build/bin/warpup check --format github
