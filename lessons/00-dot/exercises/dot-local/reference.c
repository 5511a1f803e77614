void group_sums(int n, const int *x, const int *y, int *sums) {
    for (int i = 0; i < n; i++) {
        sums[i / 64] = (i % 64 == 0 ? 0 : sums[i / 64]) + x[i] * y[i];
    }
}
