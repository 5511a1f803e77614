// Each thread counts in an array of its own, and OpenMP adds the arrays at the end.
void tally(int n, int bins, const int *data, int *counts) {
    for (int bin = 0; bin < bins; bin++) {
        counts[bin] = 0;
    }
#pragma omp parallel for reduction(+ : counts[:bins])
    for (int i = 0; i < n; i++) {
        counts[data[i]]++;
    }
}
