// The second loop reads terms that other threads wrote, so the first keeps its barrier. The end of
// the region is a barrier anyway.
void mirror(int n, const int *x, const int *y, int *terms, int *out) {
#pragma omp parallel
    {
#pragma omp for
        for (int i = 0; i < n; i++) {
            terms[i] = x[i] * y[i];
        }
#pragma omp for nowait
        for (int i = 0; i < n; i++) {
            out[i] = terms[i] + terms[n - 1 - i];
        }
    }
}
