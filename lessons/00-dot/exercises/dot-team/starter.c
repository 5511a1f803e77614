#include <omp.h>

void multiply(int n, const int *x, const int *y, int *out) {
    // TODO: start a team, and give each thread its own elements.
    for (int i = 0; i < n; i++) {
        out[i] = x[i] * y[i];
    }
}
