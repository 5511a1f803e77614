// Each lane gets a sum of its own, just as each thread does in a `parallel for`.
void dot(int n, const int *x, const int *y, int *result) {
    int sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < n; i++) {
        sum += x[i] * y[i];
    }
    *result = sum;
}
