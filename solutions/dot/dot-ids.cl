// The loop has become the range, and its counter the work-item's id.
//
// launch: global=n
kernel void multiply(int n, global const int *x, global const int *y, global int *out) {
    const int i = get_global_id(0);
    out[i] = x[i] * y[i];
}
