void distances(int m, int n, int k, const int *a, const int *b, int *c) {
    for (long cell = 0; cell < (long)m * n; cell++) {
        c[cell] = 0;
        for (long i = 0; i < k; i++) {
            const int gap = a[cell / n * k + i] - b[cell % n * k + i];
            c[cell] += gap * gap;
        }
    }
}
