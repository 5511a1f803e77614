// Counters on a thread's own stack are far from everyone else's. Padding each pair to 64 bytes
// works too.
void agreements(int n, const int *x, const int *y, int *result) {
    result[0] = result[1] = 0;
#pragma omp parallel
    {
        int own[2] = {0, 0};
#pragma omp for
        for (int i = 0; i < n; i++) {
            own[x[i] * y[i] < 0]++;
        }
#pragma omp critical
        {
            result[0] += own[0];
            result[1] += own[1];
        }
    }
}
