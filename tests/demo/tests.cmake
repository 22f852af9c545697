# lessons/10-linear-quadtree/demo runs the same program.
warpup_test(demo/quadtree SLOW COMMAND bash tests/demo/quadtree.sh)
