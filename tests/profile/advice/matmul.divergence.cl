#define CURED 0
// launch: global=n,m local=32,4
kernel void matmul(int m, int n, int k, global const float *a, global const float *b,
                   global float *c) {
    const int col = get_global_id(0);
    const int row = get_global_id(1);
    if (row >= m || col >= n) {
        return;
    }
    float sum = 0.0f;
    if ((CURED ? row : col) % 2 == 0) { // Here.
        for (int i = 0; i < k; i++) {
            sum += a[row * k + i] * b[i * n + col];
        }
    } else {
        for (int i = k - 1; i >= 0; i--) {
            sum += a[row * k + i] * b[i * n + col];
        }
    }
    c[row * n + col] = sum;
}
