// `private` gives each thread a `gap` of its own. Declaring it inside the loop does the same, and
// is harder to forget.
void gaps(int n, const int *x, const int *y, int *out) {
    int gap = 0;
#pragma omp parallel for private(gap)
    for (int i = 0; i < n; i++) {
        gap = x[i] - y[i];
        out[i] = gap * gap;
    }
}
