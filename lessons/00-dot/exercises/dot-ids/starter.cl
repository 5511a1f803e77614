// launch: global=n
kernel void multiply(int n, global const int *x, global const int *y, global int *out) {
    // TODO: find this work-item's element, and compute it.
}
