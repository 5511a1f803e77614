// Packing waits for memory, so each of its two loop orders reads the matrix the way that it lies.
#include "pack.h"

#include <parlab/sizes.h>

#include <string.h>

// Steps that are copied together. Rows a power of two apart share a cache set, which has 8 ways.
enum { STRIP = 8 };

// Inlined with a constant width, so that a memcpy becomes a few vector moves.
__attribute__((always_inline)) static inline void
copy_strip(matmul_operand from, int64_t width, int64_t lanes, int64_t steps, float *restrict to) {
    if (lanes == width && from.lane_stride == 1) {
        for (int64_t i = 0; i < steps; i++) {
            memcpy(&to[i * width], &from.first[i * from.step], (size_t)width * sizeof(float));
        }
        return;
    }
    if (from.lane_stride == 1) {
        for (int64_t i = 0; i < steps; i++) {
#pragma GCC unroll 1 // GCC vectorises this only while it is still a loop
            for (int32_t lane = 0; lane < (int32_t)width; lane++) {
                to[i * width + lane] =
                    lane < (int32_t)lanes ? from.first[i * from.step + lane] : 0.0F;
            }
        }
        return;
    }
    if (lanes < width) {
        memset(to, 0, (size_t)(steps * width) * sizeof(float));
    }
    for (int64_t lane = 0; lane < lanes; lane++) {
        for (int64_t i = 0; i < steps; i++) {
            to[i * width + lane] = from.first[lane * from.lane_stride + i * from.step];
        }
    }
}

__attribute__((always_inline)) static inline matmul_operand
pack(matmul_operand from, int64_t width, int64_t lanes, int64_t depth, float *room) {
    const int64_t panels = pl_ceil_div(lanes, width);
    const int64_t strips = pl_ceil_div(depth, STRIP);
    const bool along_lanes = from.lane_stride == 1;
    for (int64_t slow = 0; slow < (along_lanes ? strips : panels); slow++) {
        for (int64_t fast = 0; fast < (along_lanes ? panels : strips); fast++) {
            const int64_t lane = width * (along_lanes ? fast : slow);
            const int64_t i = STRIP * (along_lanes ? slow : fast);
            matmul_operand strip = from;
            strip.first += lane * from.lane_stride + i * from.step;
            copy_strip(strip, width, pl_min(width, lanes - lane), pl_min(STRIP, depth - i),
                       &room[lane * depth + i * width]);
        }
    }
    return (matmul_operand){room, .panel_stride = width * depth, .lane_stride = 1, .step = width};
}

matmul_operand matmul_pack_a(matmul_operand a, int64_t rows, int64_t depth, float *room) {
    return pack(a, MR, rows, depth, room);
}

matmul_operand matmul_pack_b(matmul_operand b, int64_t cols, int64_t depth, float *room) {
    return pack(b, NR, cols, depth, room);
}
