// Whoever is free takes the next 16 lags. `schedule(static, 16)` works here too, since every thread
// then gets lags from all along the loop.
void echoes(int n, const int *x, int *out) {
#pragma omp parallel for schedule(dynamic, 16)
    for (int lag = 0; lag < n; lag++) {
        int sum = 0;
        for (int i = 0; i + lag < n; i++) {
            sum += x[i] * x[i + lag];
        }
        out[lag] = sum;
    }
}
