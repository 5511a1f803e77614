#include <limits.h>

void best_term(int n, const int *x, const int *y, int *best) {
    *best = INT_MIN;
#pragma omp parallel
    {
        int own = INT_MIN;
#pragma omp for
        for (int i = 0; i < n; i++) {
            if (x[i] * y[i] > own) {
                own = x[i] * y[i];
            }
        }
        if (own > *best) {
            *best = own;
        }
    }
}
