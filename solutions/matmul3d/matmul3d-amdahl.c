// The two small loops were a ninth of the work, and so set the limit.
#include <stdlib.h>

static int dot(const int *x, const int *y, int k) {
    int sum = 0;
    for (int i = 0; i < k; i++) {
        sum += x[i] * y[i];
    }
    return sum;
}

void distances(int m, int n, int k, const int *a, const int *b, int *c) {
    int *squares = malloc((m + n) * sizeof *squares);
#pragma omp parallel for
    for (long row = 0; row < m; row++) {
        squares[row] = dot(&a[row * k], &a[row * k], k);
    }
#pragma omp parallel for
    for (long col = 0; col < n; col++) {
        squares[m + col] = dot(&b[col * k], &b[col * k], k);
    }
#pragma omp parallel for collapse(2)
    for (long row = 0; row < m; row++) {
        for (long col = 0; col < n; col++) {
            c[row * n + col] =
                squares[row] + squares[m + col] - 2 * dot(&a[row * k], &b[col * k], k);
        }
    }
    free(squares);
}
