void centre(int n, const int *x, int *out) {
    int total = 0;
    for (int i = 0; i < n; i++) {
        total += x[i];
    }
    for (int i = 0; i < n; i++) {
        out[i] = x[i] - total / n;
    }
}
