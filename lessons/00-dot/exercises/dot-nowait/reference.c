void mirror(int n, const int *x, const int *y, int *terms, int *out) {
    for (int i = 0; i < n; i++) {
        terms[i] = x[i] * y[i];
        out[i] = terms[i] + x[n - 1 - i] * y[n - 1 - i];
    }
}
