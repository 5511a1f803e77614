void keep_runs(int runs, int inner, const float *in, float *out) {
    for (long run = 0; run < runs; run++) {
        for (long i = 0; i < inner; i++) {
            out[run * inner + i] = in[(2 * run + 1) * inner + i];
        }
    }
}
