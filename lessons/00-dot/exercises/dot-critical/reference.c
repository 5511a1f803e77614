void best_term(int n, const int *x, const int *y, int *best) {
    *best = x[0] * y[0];
    for (int i = 0; i < n; i++) {
        *best = x[i] * y[i] > *best ? x[i] * y[i] : *best;
    }
}
