void tally(int n, int bins, const int *data, int *counts) {
    for (int bin = 0; bin < bins; bin++) {
        counts[bin] = 0;
    }
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
#pragma omp atomic
        counts[data[i]]++;
    }
}
