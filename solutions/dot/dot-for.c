// `parallel` starts the threads, and `for` divides the iterations among them.
void multiply(int n, const int *x, const int *y, int *out) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        out[i] = x[i] * y[i];
    }
}
