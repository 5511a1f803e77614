// The five loops of serial/packed, for a CPU device. A work-item is a whole group, and computes
// MC×NC blocks of C. The host sets WIDTH to the floats in the processor's vectors; a tile is MR
// rows of VECTORS such vectors.
#define NR (VECTORS * WIDTH)
#define JOIN_TOKENS(name, width) name##width
#define WITH_WIDTH(name, width) JOIN_TOKENS(name, width)
#define load_vector WITH_WIDTH(vload, WIDTH)
#define store_vector WITH_WIDTH(vstore, WIDTH)
typedef WITH_WIDTH(float, WIDTH) floats;

// Term i of a row of A, or a column of B, is at first[lane * lane_stride + i * step].
typedef struct {
    global const float *first;
    long lane_stride, step;
} operand;

// Copies lanes into panels, as lessons/01-matmul/tuned/pack.h describes. It takes a few steps at a
// time, so as to read the matrix the way that it lies. It is inlined with a constant width, so that
// a whole step becomes a few vector moves.
__attribute__((always_inline)) void pack(operand from, int width, long lanes, long depth,
                                         global float *restrict room) {
    const long together = from.lane_stride == 1 ? 8 : 64;
    for (long first = 0; first < depth; first += together) {
        const long steps = min(together, depth - first);
        for (long left = 0; left < lanes; left += width) {
            global const float *in = from.first + left * from.lane_stride + first * from.step;
            global float *out = room + left * depth + first * width;
            if (from.lane_stride == 1 && left + width <= lanes) {
                for (long i = 0; i < steps; i++) {
#pragma unroll
                    for (int lane = 0; lane < width; lane++) {
                        out[i * width + lane] = in[i * from.step + lane];
                    }
                }
                continue;
            }
            for (int lane = 0; lane < width; lane++) {
#pragma unroll 8
                for (long i = 0; i < steps; i++) {
                    out[i * width + lane] =
                        left + lane < lanes ? in[lane * from.lane_stride + i * from.step] : 0.0f;
                }
            }
        }
    }
}

// Stores or adds the first `cols` of a vector's sums.
void update(global float *c, long cols, bool add, floats sums) {
    if (cols >= WIDTH) {
        store_vector(add ? sums + load_vector(0, c) : sums, 0, c);
        return;
    }
    float cells[WIDTH];
    store_vector(sums, 0, cells);
    for (long col = 0; col < cols; col++) {
        c[col] = add ? c[col] + cells[col] : cells[col];
    }
}

// Beyond A's edge it repeats the last row, into sums that nobody reads.
void micro_kernel(long rows, long cols, long depth, operand a, global const floats *b,
                  global float *c, long n, bool add) {
    floats sums[MR][VECTORS] = {0};
    for (long i = 0; i < depth; i++, a.first += a.step, b += VECTORS) {
#pragma unroll
        for (long row = 0; row < MR; row++) {
#pragma unroll
            for (int v = 0; v < VECTORS; v++) {
                sums[row][v] += a.first[(row < rows ? row : rows - 1) * a.lane_stride] * b[v];
            }
        }
    }
#pragma unroll
    for (int row = 0; row < MR; row++) {
#pragma unroll
        for (int v = 0; v < VECTORS; v++) {
            update(c + row * n + v * WIDTH, row < rows ? cols - v * WIDTH : 0, add, sums[row][v]);
        }
    }
}

// Loops 2 and 1. A transposed A is packed too, a strip of rows at a time.
void multiply_tiles(long rows, long cols, long depth, operand a, global const float *panels,
                    global float *c, long n, bool add, global float *room) {
    for (long row = 0; row < rows; row += MR) {
        operand own = {a.first + row * a.lane_stride, a.lane_stride, a.step};
        if (a.step != 1) {
            if (row % STRIP == 0) {
                pack(own, MR, min((long)STRIP, rows - row), depth, room);
            }
            own = (operand){room + row % STRIP * depth, 1, MR};
        }
        for (long col = 0; col < cols; col += NR) {
            micro_kernel(rows - row, cols - col, depth, own,
                         (global const floats *)(panels + col * depth), c + row * n + col, n, add);
        }
    }
}

kernel void multiply_blocks(long m, long n, long k, long mc, long nc, long kc,
                            global const float *a, long a_row_stride, long a_col_stride,
                            global const float *b, long b_row_stride, long b_col_stride,
                            global float *c, global float *room) {
    global float *panels = room + get_global_id(0) * (nc + STRIP) * kc;
    const long across = (n + nc - 1) / nc;
    for (long block = get_global_id(0); block / across * mc < m; block += get_global_size(0)) {
        const long row = block / across * mc;
        const long col = block % across * nc;
        const long cols = min(nc, n - col);
        for (long i = 0; i < k; i += kc) { // Loop 3.
            const long depth = min(kc, k - i);
            const operand of_a = {a + row * a_row_stride + i * a_col_stride, a_row_stride,
                                  a_col_stride};
            const operand of_b = {b + i * b_row_stride + col * b_col_stride, b_col_stride,
                                  b_row_stride};
            pack(of_b, NR, cols, depth, panels);
            multiply_tiles(min(mc, m - row), cols, depth, of_a, panels, c + row * n + col, n, i > 0,
                           panels + nc * kc);
        }
    }
}
