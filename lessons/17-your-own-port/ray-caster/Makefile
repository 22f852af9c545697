CFLAGS = -O2 -Wall
OBJECTS = main.o scene.o shapes.o render.o

ray-caster: $(OBJECTS)
	$(CC) $(OBJECTS) -lm -o $@

$(OBJECTS): scene.h vec.h

clean:
	rm -f ray-caster $(OBJECTS)
