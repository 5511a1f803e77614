// For a CPU. A work-item takes a tall block of C, packs its part of B in private memory, and runs a
// micro-kernel down it.
//
// launch: global=n/NC,m/MC local=1,1
#define MR 6
#define NC 64
#define MC 192
#define KC 256

// A float16 takes one of 32 registers with AVX-512, and otherwise two or more of 16.
#ifdef __AVX512F__
#define VECTORS 4
#else
#define VECTORS 1
#endif

void pack(int cols, int depth, long n, global const float *b, float16 panel[KC][NC / 16]) {
    for (int i = 0; i < depth; i++) {
        for (int v = 0; v < NC / 16 && cols == NC; v++) {
            panel[i][v] = vload16(v, b + i * n);
        }
        for (int col = 0; col < NC && cols < NC; col++) {
            ((float *)panel[i])[col] = col < cols ? b[i * n + col] : 0.0f;
        }
    }
}

// Stores or adds the first `cols` of a vector's sums.
void update(global float *c, int cols, bool add, float16 sums) {
    if (cols >= 16) {
        vstore16(add ? sums + vload16(0, c) : sums, 0, c);
        return;
    }
    float cells[16];
    vstore16(sums, 0, cells);
    for (int col = 0; col < cols; col++) {
        c[col] = add ? c[col] + cells[col] : cells[col];
    }
}

// Beyond A's edge it repeats the last row, into sums that nobody reads.
void micro_kernel(int rows, int cols, int depth, long n, long k, global const float *a,
                  const float16 *panel, global float *c, bool add) {
    float16 sums[MR][VECTORS] = {0};
    for (int i = 0; i < depth; i++) {
#pragma unroll
        for (int row = 0; row < MR; row++) {
#pragma unroll
            for (int v = 0; v < VECTORS; v++) {
                sums[row][v] += a[(row < rows ? row : rows - 1) * k + i] * panel[i * NC / 16 + v];
            }
        }
    }
#pragma unroll
    for (int row = 0; row < MR; row++) {
#pragma unroll
        for (int v = 0; v < VECTORS; v++) {
            update(c + row * n + 16 * v, row < rows ? cols - 16 * v : 0, add, sums[row][v]);
        }
    }
}

kernel void matmul(int m, int n, int k, global const float *a, global const float *b,
                   global float *c) {
    const long left = get_global_id(0) * NC;
    const long top = get_global_id(1) * MC;
    const int cols = min((long)NC, n - left);
    float16 panel[KC][NC / 16];
    for (long first = 0; first < k; first += KC) {
        const int depth = min((long)KC, k - first);
        pack(cols, depth, n, b + first * n + left, panel);
        for (long row = top; row < min(top + MC, (long)m); row += MR) {
            for (int col = 0; col < cols; col += 16 * VECTORS) {
                micro_kernel(m - row, cols - col, depth, n, k, a + row * k + first,
                             &panel[0][col / 16], c + row * n + left + col, first > 0);
            }
        }
    }
}
