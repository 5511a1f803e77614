void best_run(int n, const int *x, int *best) {
    *best = 0;
    for (int i = 0, run = 0; i < n; i++) {
        run = run + x[i] > 0 ? run + x[i] : 0;
        *best = run > *best ? run : *best;
    }
}
