void echoes(int n, const int *x, int *out) {
#pragma omp parallel for schedule(static)
    for (int lag = 0; lag < n; lag++) {
        int sum = 0;
        for (int i = 0; i + lag < n; i++) {
            sum += x[i] * x[i + lag];
        }
        out[lag] = sum;
    }
}
