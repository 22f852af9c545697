CFLAGS = -O2 -Wall -DRATE=0.25f -DLABEL='"cell"'

rod: main.o cool.o
	$(CC) $^ -o $@

main.o cool.o: cool.h
