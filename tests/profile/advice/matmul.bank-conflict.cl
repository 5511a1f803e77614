#define CURED 0
// launch: global=n,m local=32,8
kernel void matmul(int m, int n, int k, global const float *a, global const float *b,
                   global float *c) {
    local float columns[32][32 + CURED];
    const int x = get_local_id(0);
    const int col = get_global_id(0);
    const int row = get_global_id(1);
    float sum = 0.0f;
    for (int first = 0; first < k; first += 32) {
        for (int i = get_local_id(1); i < 32; i += 8) {
            columns[x][i] = first + i < k && col < n ? b[(first + i) * n + col] : 0.0f;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < 32 && first + i < k && row < m; i++) {
            sum += a[row * k + first + i] * columns[x][i]; // Here.
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < m && col < n) {
        c[row * n + col] = sum;
    }
}
