void both_ways(int m, int n, const int *a, const int *x, const int *w, int *y, int *z) {
    for (long row = 0; row < m; row++) {
        int sum = 0;
        for (long col = 0; col < n; col++) {
            sum += a[row * n + col] * x[col];
        }
        y[row] = sum;
    }
    for (long col = 0; col < n; col++) {
        z[col] = 0;
    }
    for (long row = 0; row < m; row++) {
        for (long col = 0; col < n; col++) {
            z[col] += w[row] * a[row * n + col];
        }
    }
}
