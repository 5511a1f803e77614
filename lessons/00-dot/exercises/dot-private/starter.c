void gaps(int n, const int *x, const int *y, int *out) {
    int gap;
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        gap = x[i] - y[i];
        out[i] = gap * gap;
    }
}
