// The chapter's vector type is here for when you want it.
#if defined(__AVX512F__)
enum { WIDTH = 16, REGISTERS = 32 };
#elif defined(__AVX__)
enum { WIDTH = 8, REGISTERS = 16 };
#elif defined(__aarch64__)
enum { WIDTH = 4, REGISTERS = 32 };
#else
enum { WIDTH = 4, REGISTERS = 16 };
#endif

// Without `aligned(4)`, a vector's address would have to be a multiple of its size.
typedef float vector __attribute__((vector_size(WIDTH * sizeof(float)), aligned(4)));

static inline vector load(const float *from) { return *(const vector *)from; }
static inline void store(float *to, vector value) { *(vector *)to = value; }

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    for (long row = 0; row < m; row++) {
        for (long col = 0; col < n; col++) {
            float sum = 0.0F;
            for (long i = 0; i < k; i++) {
                sum += a[row * k + i] * b[i * n + col];
            }
            c[row * n + col] = sum;
        }
    }
}
