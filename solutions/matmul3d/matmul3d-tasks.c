// Only large halves become tasks. There are still many more of them than threads.
typedef struct {
    int total;      // The sum of the whole stretch.
    int from_left;  // The best sum of a run that starts at its left end,
    int from_right; // of one that ends at its right end,
    int anywhere;   // and of any run in it. A run may be empty.
} summary;

static int larger(int p, int q) { return p > q ? p : q; }

static summary join(summary l, summary r) {
    return (summary){l.total + r.total, larger(l.from_left, l.total + r.from_left),
                     larger(r.from_right, r.total + l.from_right),
                     larger(larger(l.anywhere, r.anywhere), l.from_right + r.from_left)};
}

static summary summarise(const int *x, int count) {
    if (count <= 64) {
        summary all = {0};
        for (int i = 0; i < count; i++) {
            const int best = larger(x[i], 0);
            all = join(all, (summary){x[i], best, best, best});
        }
        return all;
    }
    const int half = count / 2;
    if (count < 8192) {
        return join(summarise(x, half), summarise(x + half, count - half));
    }
    summary left = {0};
#pragma omp task shared(left)
    left = summarise(x, half);
    const summary right = summarise(x + half, count - half);
#pragma omp taskwait
    return join(left, right);
}

void best_run(int n, const int *x, int *best) {
#pragma omp parallel
#pragma omp single
    *best = summarise(x, n).anywhere;
}
