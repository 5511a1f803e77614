// Runs are cut into pieces, so one long run and many short ones both keep every thread busy.
#include <stdint.h>
#include <string.h>

void chip(int64_t outer, int64_t extent, int64_t inner, int64_t index, const float *in,
          float *out) {
    const int64_t pieces = inner < 64 ? 1 : 16;
#pragma omp parallel for collapse(2) schedule(static)
    for (int64_t run = 0; run < outer; run++) {
        for (int64_t piece = 0; piece < pieces; piece++) {
            const int64_t first = inner * piece / pieces;
            const int64_t end = inner * (piece + 1) / pieces;
            memcpy(&out[run * inner + first], &in[(run * extent + index) * inner + first],
                   (size_t)(end - first) * sizeof(float));
        }
    }
}
