#!/usr/bin/env bash
# Lays out BUILD/cuda like a CUDA toolkit, whose nvcc is warpup-nvcc and whose libraries are the
# simulator. All within it is named by relative paths, so that an installation can move.
# Usage: simulated_toolkit.sh BUILD
set -euo pipefail
libraries=$(realpath "${BASH_SOURCE[0]%/*}/../sim/libraries/libraries.sh")
cd "$1"

# real KEY: a path of toolkit.conf, as a link in cuda/ names it.
real() {
    sed -n "s/^$1=//p" toolkit.conf | sed '/^\//!s|^|../|'
}

# A wrapper may stand for nvcc, far from the other tools. nvcc says where it looks for them.
find_ptxas() {
    local folders
    [[ ! -x cuda/real-bin/ptxas ]] || { echo real-bin/ptxas && return; }
    folders=$(cd cuda && "$(real NVCC)" --dryrun -c -x cu /dev/null 2>&1 | sed -n 's/^#\$ PATH=//p') || true
    PATH=$folders:$PATH type -P ptxas || echo real-bin/ptxas
}

rm -rf cuda
mkdir -p cuda/bin cuda/lib64
ln -s ../../bin/warpup-nvcc cuda/bin/nvcc
ln -s lib64 cuda/lib
ln -s "$(real CUDA_INCLUDE)" cuda/include
ln -s "$(dirname "$(real NVCC)")/../nvvm" cuda/nvvm
ln -s "$(dirname "$(real NVCC)")" cuda/real-bin
ln -s "$(find_ptxas)" cuda/real-ptxas
ln -s "$(real CUDA_LIB)" cuda/real-lib
ln -s ../real-lib/libcudadevrt.a cuda/lib64/
[[ ! -e cuda/real-lib/libculibos.a ]] || ln -s ../real-lib/libculibos.a cuda/lib64/
for soname in "libcudart.so.$(sed -n 's/^NVCC_VERSION=\([0-9]*\).*/\1/p' toolkit.conf)" \
    $(bash "$libraries" sonames cuda/real-lib); do
    ln -s ../../lib/libwarpup-sim.so "cuda/lib64/$soname"
done

# These are scripts for the linker. The simulator has no soname, so a program keeps the path that
# it was found by, and needs no rpath.
for name in cudart $(bash "$libraries" names cuda/real-lib); do
    echo 'INPUT(../../lib/libwarpup-sim.so)' | tee "cuda/lib64/lib${name}_static.a" >"cuda/lib64/lib$name.so"
done
