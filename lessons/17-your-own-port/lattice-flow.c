/* Blows wind past obstacles, by the lattice Boltzmann method.
 *
 *     lattice-flow MAP WIND VISCOSITY STEPS OUT
 *
 * The map has its width and height, and then a line for each row, with # for an obstacle. The wind
 * comes from the left, in cells a step. OUT gets the density and the velocity of every cell. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DIRECTIONS = 9, LONGEST_SIDE = 4096, MOST_STEPS = 100000 };

// At rest, along the four axes, and along the four diagonals.
static const int DX[DIRECTIONS] = {0, 1, 0, -1, 0, 1, -1, -1, 1};
static const int DY[DIRECTIONS] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
static const int OPPOSITE[DIRECTIONS] = {0, 3, 4, 1, 2, 7, 8, 5, 6};
static const float WEIGHT[DIRECTIONS] = {4 / 9.0f,  1 / 9.0f,  1 / 9.0f,  1 / 9.0f, 1 / 9.0f,
                                         1 / 36.0f, 1 / 36.0f, 1 / 36.0f, 1 / 36.0f};

/* How much of a cell's fluid moves in each direction. */
typedef struct {
    float f[DIRECTIONS];
} Cell;

typedef struct {
    float density, u, v;
} Flow;

typedef struct {
    int width, height;
    float wind;
    float rate; // How far a collision takes a cell towards equilibrium.
    char *map;  // Row by row.
} Tunnel;

/* What one step adds up. */
typedef struct {
    double figure; // Over the cells of fluid.
    double drag;   // The momentum that obstacles took from the wind.
} Totals;

static void fail(const char *what, const char *why)
{
    fprintf(stderr, "lattice-flow: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

static void *allocate(size_t count, size_t element_bytes)
{
    void *block = calloc(count, element_bytes);
    if (!block)
        fail("calloc", "out of memory");
    return block;
}

static void read_map(const char *path, Tunnel *t)
{
    char line[LONGEST_SIDE + 3], *rest = line;
    FILE *file = fopen(path, "r");
    if (!file || !fgets(line, sizeof line, file))
        fail(path, "cannot be read");
    t->width = (int)strtol(rest, &rest, 10);
    t->height = (int)strtol(rest, &rest, 10);
    if (t->width < 1 || t->width > LONGEST_SIDE || t->height < 1 || t->height > LONGEST_SIDE)
        fail(path, "must begin with a width and a height from 1 to 4096");
    t->map = (char *)allocate(t->width, t->height);
    for (int y = 0; y < t->height; y++) {
        if (!fgets(line, sizeof line, file) || strspn(line, ".#") != (size_t)t->width)
            fail(path, "has a row that is not one . or # for each cell");
        memcpy(t->map + y * t->width, line, t->width);
    }
    fclose(file);
}

static void write_flows(const char *path, const Flow *flows, int n)
{
    FILE *file = fopen(path, "w");
    if (!file)
        fail(path, "cannot be opened");
    for (int i = 0; i < n; i++)
        fprintf(file, "%.6f %.6f %.6f\n", flows[i].density, flows[i].u, flows[i].v);
    if (fclose(file) != 0)
        fail(path, "cannot be written");
}

static Flow flow_of(Cell cell)
{
    Flow flow = {0, 0, 0};
    for (int q = 0; q < DIRECTIONS; q++) {
        flow.density += cell.f[q];
        flow.u += DX[q] * cell.f[q];
        flow.v += DY[q] * cell.f[q];
    }
    flow.u /= flow.density;
    flow.v /= flow.density;
    return flow;
}

/* How much moves in direction q, in fluid that has settled to that flow. */
static float equilibrium(int q, Flow flow)
{
    float along = DX[q] * flow.u + DY[q] * flow.v;
    float inertia = 4.5f * along * along - 1.5f * (flow.u * flow.u + flow.v * flow.v);
    return WEIGHT[q] * flow.density * (1 + 3 * along + inertia);
}

static float in_wind(int q, float wind)
{
    Flow flow = {1, wind, 0};
    return equilibrium(q, flow);
}

/* What a cell gets in direction q from column x, where that neighbour is beyond the lattice. The
 * cell itself had `own` in that direction. */
static float from_outside(int q, int x, float own, float wind)
{
    return x < 0 ? in_wind(q, wind) : (in_wind(q, wind) + own) / 2;
}

static Cell relax(Cell cell, float rate)
{
    Flow flow = flow_of(cell);
    float excess[DIRECTIONS];
    for (int q = 0; q < DIRECTIONS; q++)
        excess[q] = cell.f[q] - equilibrium(q, flow);
    for (int q = 0; q < DIRECTIONS; q++)
        cell.f[q] -= rate * excess[q];
    return cell;
}

/* Returns what an obstacle sends out, and adds the momentum that it took to *drag. */
static Cell rebound(Cell in, double *drag)
{
    Cell out;
    for (int q = 0; q < DIRECTIONS; q++) {
        out.f[q] = in.f[OPPOSITE[q]];
        *drag += DX[q] * (in.f[q] - out.f[q]);
    }
    return out;
}

/* What is reported of the flow in each step, as a mean over the lattice. */
static float figure(Flow flow, float wind)
{
    return sqrtf(flow.u * flow.u + flow.v * flow.v) / wind;
}

/* Moves everything by one cell in its direction. Each sweep goes against that direction, so a
 * value has been read before it is overwritten, and one lattice is enough. */
static void stream(Cell *cells, Tunnel t)
{
    for (int q = 1; q < DIRECTIONS; q++)
        for (int row = 0; row < t.height; row++)
            for (int column = 0; column < t.width; column++) {
                int x = DX[q] > 0 ? t.width - 1 - column : column;
                int y = DY[q] > 0 ? t.height - 1 - row : row;
                int from_x = x - DX[q], from_y = y - DY[q];
                float *own = &cells[y * t.width + x].f[q];
                if (from_x < 0 || from_x >= t.width || from_y < 0 || from_y >= t.height)
                    *own = from_outside(q, from_x, *own, t.wind);
                else
                    *own = cells[from_y * t.width + from_x].f[q];
            }
}

static void collide(Cell *cells, Tunnel t, Totals *totals)
{
    for (int i = 0; i < t.width * t.height; i++)
        cells[i] = t.map[i] == '#' ? rebound(cells[i], &totals->drag) : relax(cells[i], t.rate);
}

static void measure(const Cell *cells, Tunnel t, Flow *flows, Totals *totals)
{
    for (int i = 0; i < t.width * t.height; i++)
        if (t.map[i] != '#') {
            flows[i] = flow_of(cells[i]);
            totals->figure += figure(flows[i], t.wind);
        }
}

/* Fills in the totals of each step, and the last flow of each cell of fluid. Both start as 0. */
static void blow(Tunnel t, int step_count, Totals *totals, Flow *flows)
{
    int n = t.width * t.height;
    Cell *cells = (Cell *)allocate(n, sizeof(Cell));
    for (int i = 0; i < n; i++)
        for (int q = 0; q < DIRECTIONS; q++)
            cells[i].f[q] = in_wind(q, t.wind);

    for (int step = 0; step < step_count; step++) {
        stream(cells, t);
        collide(cells, t, &totals[step]);
        measure(cells, t, flows, &totals[step]);
    }
    free(cells);
}

int main(int argc, char **argv)
{
    if (argc != 6)
        fail("usage", "lattice-flow MAP WIND VISCOSITY STEPS OUT");
    float wind = strtof(argv[2], NULL), viscosity = strtof(argv[3], NULL);
    int step_count = (int)strtol(argv[4], NULL, 10);
    if (!(wind > 0 && wind <= 0.2f && viscosity > 0) || step_count < 1 || step_count > MOST_STEPS)
        fail("usage", "the wind is up to 0.2, the viscosity over 0, and the steps 1 to 100000");
    Tunnel t = {0, 0, wind, 1 / (3 * viscosity + 0.5f), NULL};
    read_map(argv[1], &t);

    int n = t.width * t.height;
    Totals *totals = (Totals *)allocate(step_count, sizeof(Totals));
    Flow *flows = (Flow *)allocate(n, sizeof(Flow));
    blow(t, step_count, totals, flows);

    for (int step = 0; step < step_count; step++)
        printf("step %d: mean %.5f, drag %.5f\n", step + 1, totals[step].figure / n,
               totals[step].drag);
    write_flows(argv[5], flows, n);
    free(flows);
    free(totals);
    free(t.map);
    return 0;
}
