# The largest sizes that two headers allow are beyond the simulator.
warpup_test(limits/fast-sum-and-compact GPU COMMAND bash tests/limits/largest_sizes.sh)
