void agreements(int n, const int *x, const int *y, int *result) {
    result[0] = 0;
    for (int i = 0; i < n; i++) {
        result[0] += (x[i] > 0) == (y[i] > 0);
    }
    result[1] = n - result[0];
}
