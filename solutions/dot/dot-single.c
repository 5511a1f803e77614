// One thread works out the mean. The others wait at the end of `single`, so none reads it early.
void centre(int n, const int *x, int *out) {
    int total = 0;
    int mean = 0;
#pragma omp parallel
    {
#pragma omp for reduction(+ : total)
        for (int i = 0; i < n; i++) {
            total += x[i];
        }
#pragma omp single
        mean = total / n;
#pragma omp for
        for (int i = 0; i < n; i++) {
            out[i] = x[i] - mean;
        }
    }
}
