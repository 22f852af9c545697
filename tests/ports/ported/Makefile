CFLAGS = -O2 -Wall -DLABEL='"cell"'

rod: main.o cool.o
	nvcc $^ -o $@

cool.o: cool.cu cool.h
	nvcc -O2 -DRATE=0.25f -c $< -o $@
