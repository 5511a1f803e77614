// Each thread adds to a private copy of `sum`, and the copies are added up once, at the end.
void dot(int n, const int *x, const int *y, int *result) {
    int sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < n; i++) {
        sum += x[i] * y[i];
    }
    *result = sum;
}
