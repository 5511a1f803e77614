// launch: global=n local=64
kernel void multiply(int n, global const int *x, global const int *y, global int *out) {
    const int i = get_global_id(0);
    out[i] = x[i] * y[i];
}
