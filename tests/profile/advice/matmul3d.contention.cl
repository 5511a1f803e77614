#define CURED 0
// launch: global=n,m,16 local=8,4,2 output=zeroed
void add(volatile global int *cell, float term) {
    int old = 0;
    int seen = 0;
    do {
        old = seen;
        seen = atomic_cmpxchg(cell, old, as_int(as_float(old) + term)); // Here.
    } while (seen != old);
}

kernel void matmul(int m, int n, int k, global const float *a, global const float *b,
                   global float *c) {
    const int col = get_global_id(0);
    const int row = get_global_id(1);
    if (row >= m || col >= n) {
        return;
    }
    float sum = 0.0f;
    for (int i = get_global_id(2); i < k; i += 16) {
        sum += a[row * k + i] * b[i * n + col];
        if (!CURED || i + 16 >= k) {
            add((volatile global int *)&c[row * n + col], sum);
            sum = 0.0f;
        }
    }
}
