#define CURED 0
// launch: global=CURED*n+(1-CURED)*m,CURED*m+(1-CURED)*n local=32,4
kernel void matmul(int m, int n, int k, global const float *a, global const float *b,
                   global float *c) {
    const int col = get_global_id(CURED ? 0 : 1);
    const int row = get_global_id(CURED ? 1 : 0);
    if (row < m && col < n) {
        float sum = 0.0f;
        for (int i = 0; i < k; i++) {
            sum += a[row * k + i] * b[i * n + col]; // Here.
        }
        c[row * n + col] = sum;
    }
}
