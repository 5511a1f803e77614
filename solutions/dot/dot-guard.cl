// The range is rounded up to whole groups, so the last may have work-items with no element.
//
// launch: global=n local=64
kernel void multiply(int n, global const int *x, global const int *y, global int *out) {
    const int i = get_global_id(0);
    if (i < n) {
        out[i] = x[i] * y[i];
    }
}
