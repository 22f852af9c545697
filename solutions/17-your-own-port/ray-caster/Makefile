CFLAGS = -O2 -Wall
NVCCFLAGS = -O2 -I../../../common/include
OBJECTS = main.o scene.o shapes.o render.o

# nvcc joins the device code of the objects, and adds CUDA's runtime.
ray-caster: $(OBJECTS)
	nvcc $(OBJECTS) -o $@

# With -dc in place of -c, a kernel may call a function of another file.
%.o: %.cu
	nvcc $(NVCCFLAGS) -dc $< -o $@

$(OBJECTS): scene.h vec.h

clean:
	rm -f ray-caster $(OBJECTS)
