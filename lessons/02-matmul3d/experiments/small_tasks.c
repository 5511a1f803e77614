// serial/pairwise with a task for every half of more than 16 terms.
enum { CUT_OFF = 16 };

static float sum(const float *a, const float *b, long stride, long count) {
    if (count <= 16) {
        float total = 0.0F;
        for (long i = 0; i < count; i++) {
            total += a[i] * b[i * stride];
        }
        return total;
    }
    const long half = count / 2;
    if (count <= CUT_OFF) {
        return sum(a, b, stride, half) + sum(a + half, b + half * stride, stride, count - half);
    }
    float left = 0.0F;
#pragma omp task shared(left)
    left = sum(a, b, stride, half);
    const float right = sum(a + half, b + half * stride, stride, count - half);
#pragma omp taskwait
    return left + right;
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
#pragma omp parallel
#pragma omp single
    for (long cell = 0; cell < (long)m * n; cell++) {
        c[cell] = sum(&a[cell / n * k], &b[cell % n], n, k);
    }
}
