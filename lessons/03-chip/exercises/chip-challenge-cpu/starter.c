#include <stdint.h>

void chip(int64_t outer, int64_t extent, int64_t inner, int64_t index, const float *in,
          float *out) {
    for (int64_t element = 0; element < outer * inner; element++) {
        out[element] = in[(element / inner * extent + index) * inner + element % inner];
    }
}
