// For a CPU. A work-item adds one long slice of terms to a 16×16 tile in registers, and then meets
// the others once for each cell.
//
// launch: global=n/16,m/ROWS,SLICES local=1,1,1 output=zeroed
#define ROWS 16
#define SLICES 16

void add(global float *cell, float term) {
    volatile global int *bits = (volatile global int *)cell;
    int seen = 0;
    int expected;
    do {
        expected = seen;
        seen = atomic_cmpxchg(bits, expected, as_int(as_float(expected) + term));
    } while (seen != expected);
}

float16 load_row(global const float *b, int cols) {
    if (cols >= 16) {
        return vload16(0, b);
    }
    float values[16];
    for (int col = 0; col < 16; col++) {
        values[col] = col < cols ? b[col] : 0.0f;
    }
    return vload16(0, values);
}

kernel void matmul(int m, int n, int k, global const float *a, global const float *b,
                   global float *c) {
    const int left = get_global_id(0) * 16;
    const int top = get_global_id(1) * ROWS;
    const long first = get_global_id(2) * k / SLICES;
    const long end = (get_global_id(2) + 1) * k / SLICES;
    float16 sums[ROWS] = {0};
    for (long i = first; i < end; i++) {
        const float16 b_values = load_row(b + i * n + left, n - left);
#pragma unroll
        for (int row = 0; row < ROWS; row++) {
            // Beyond A's edge it repeats the last row, into sums that nobody reads.
            sums[row] += a[(long)min(top + row, m - 1) * k + i] * b_values;
        }
    }
    float cells[ROWS][16];
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        vstore16(sums[row], 0, cells[row]);
    }
    for (int row = 0; row < min(ROWS, m - top) && first < end; row++) {
        for (int col = 0; col < min(16, n - left); col++) {
            add(&c[(long)(top + row) * n + left + col], cells[row][col]);
        }
    }
}
