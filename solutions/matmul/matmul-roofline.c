// One pass over a does both products, which doubles the operations for each byte.
void both_ways(int m, int n, const int *a, const int *x, const int *w, int *y, int *z) {
    for (long col = 0; col < n; col++) {
        z[col] = 0;
    }
    for (long row = 0; row < m; row++) {
        const int weight = w[row];
        int sum = 0;
        for (long col = 0; col < n; col++) {
            const int value = a[row * n + col];
            sum += value * x[col];
            z[col] += weight * value;
        }
        y[row] = sum;
    }
}
