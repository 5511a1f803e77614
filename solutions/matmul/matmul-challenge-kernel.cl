// For a CPU. A work-item takes a tall block of C, packs its part of B in private memory, and runs a
// micro-kernel down it.
//
// launch: global=n/NR,m/MC local=1,1
#define MR 12
#define NR 32
#define MC 192
#define KC 256

void pack(int cols, int depth, long n, global const float *b, float16 panel[KC][2]) {
    for (int i = 0; i < depth; i++) {
        if (cols == NR) {
            panel[i][0] = vload16(0, b + i * n);
            panel[i][1] = vload16(1, b + i * n);
            continue;
        }
        for (int col = 0; col < NR; col++) {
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

kernel void matmul(int m, int n, int k, global const float *a, global const float *b,
                   global float *c) {
    const int left = get_global_id(0) * NR;
    const int top = get_global_id(1) * MC;
    const int cols = min(NR, n - left);
    float16 panel[KC][2];
    for (int first = 0; first < k; first += KC) {
        const int depth = min(KC, k - first);
        pack(cols, depth, n, b + (long)first * n + left, panel);
        for (int row = top; row < min(top + MC, m); row += MR) {
            float16 sums[MR][2] = {0};
            for (int i = 0; i < depth; i++) {
#pragma unroll
                for (int r = 0; r < MR; r++) {
                    // Beyond A's edge it repeats the last row, into sums that nobody reads.
                    const float value = a[(long)min(row + r, m - 1) * k + first + i];
                    sums[r][0] += value * panel[i][0];
                    sums[r][1] += value * panel[i][1];
                }
            }
#pragma unroll
            for (int r = 0; r < MR; r++) {
                if (row + r < m) {
                    update(c + (long)(row + r) * n + left, cols, first > 0, sums[r][0]);
                    update(c + (long)(row + r) * n + left + 16, cols - 16, first > 0, sums[r][1]);
                }
            }
        }
    }
}
