static int part(const int *x, const int *y, int first, int end) {
    if (end - first <= 64) { // Too little to be worth a task.
        int sum = 0;
        for (int i = first; i < end; i++) {
            sum += x[i] * y[i];
        }
        return sum;
    }
    const int middle = first + (end - first) / 2;
    int left = 0;
#pragma omp task shared(left)
    left = part(x, y, first, middle);
    const int right = part(x, y, middle, end);
    return left + right;
}

void dot(int n, const int *x, const int *y, int *result) {
#pragma omp parallel
#pragma omp single
    *result = part(x, y, 0, n);
}
