void multiply(int n, const int *x, const int *y, int *out) {
    for (int i = 0; i < n; i++) {
        out[i] = x[i] * y[i];
    }
}
