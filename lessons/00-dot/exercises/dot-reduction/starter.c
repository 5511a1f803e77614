void dot(int n, const int *x, const int *y, int *result) {
    int sum = 0;
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
#pragma omp atomic
        sum += x[i] * y[i];
    }
    *result = sum;
}
