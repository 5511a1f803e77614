void dot(int n, const int *x, const int *y, int *result) {
    int sum = 0;
#pragma omp simd
    for (int i = 0; i < n; i++) {
        sum += x[i] * y[i];
    }
    *result = sum;
}
