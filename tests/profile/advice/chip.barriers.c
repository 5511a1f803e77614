#define CURED 0
#include <stdint.h>

void chip(int64_t outer, int64_t extent, int64_t inner, int64_t index, const float *in,
          float *out) {
#if CURED
#pragma omp parallel for
#endif
    for (int64_t o = 0; o < outer; o++) {
#if !CURED
#pragma omp parallel for // Here.
#endif
        for (int64_t i = 0; i < inner; i++) {
            out[o * inner + i] = in[(o * extent + index) * inner + i];
        }
    }
}
