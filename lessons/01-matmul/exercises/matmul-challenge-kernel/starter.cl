// launch: global=n,m local=8,8
kernel void matmul(int m, int n, int k, global const float *a, global const float *b,
                   global float *c) {
    // TODO: start from a work-item for each cell.
}
