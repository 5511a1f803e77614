#define CURED 0
#include <stdint.h>

void chip(int64_t outer, int64_t extent, int64_t inner, int64_t index, const float *in,
          float *out) {
    for (int64_t slow = 0; slow < (CURED ? outer : inner); slow++) {
        for (int64_t fast = 0; fast < (CURED ? inner : outer); fast++) {
            const int64_t o = CURED ? slow : fast;
            const int64_t i = CURED ? fast : slow;
            out[o * inner + i] = in[(o * extent + index) * inner + i]; // Here.
        }
    }
}
