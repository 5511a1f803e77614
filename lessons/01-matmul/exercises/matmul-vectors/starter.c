// Eight floats, on any processor: where its vectors are narrower, the compiler uses two.
typedef float vector __attribute__((vector_size(32), aligned(4)));
enum { WIDTH = 8 };

#define load(from) (*(const vector *)(from))
#define store(to, value) (*(vector *)(to) = (value))

void row_products(int m, int n, int k, const float *a, const float *b, float *c) {
    for (long row = 0; row < m; row++) {
        for (long col = 0; col < n; col++) {
            float sum = 0.0F;
            for (long i = 0; i < k; i++) {
                sum += a[row * k + i] * b[col * k + i];
            }
            c[row * n + col] = sum;
        }
    }
}
