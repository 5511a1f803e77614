#include "block.h"

#include "dots.h"
#include "pack.h"

// A transposed A has a new cache line for every term, so it is packed too, a strip at a time.
static void multiply_strips(matmul_tiles tiles, float *room) {
    const matmul_tiles all = tiles;
    for (int64_t row = 0; row < all.rows; row += MATMUL_STRIP) {
        matmul_operand strip = all.a;
        strip.first += row * strip.lane_stride;
        tiles.rows = pl_min(MATMUL_STRIP, all.rows - row);
        tiles.a = matmul_pack_a(strip, tiles.rows, tiles.depth, room);
        tiles.c = &all.c[row * all.c_stride];
        matmul_multiply_tiles(&tiles);
    }
}

void matmul_multiply_part(const matmul_plan *plan, const matmul_view *part, int64_t c_stride,
                          int32_t thread) {
    if (plan->by_dots) {
        matmul_multiply_by_dots(part, c_stride);
        return;
    }
    const int64_t kc = plan->blocking.kc;
    float *room = &plan->room[thread * plan->room_floats];
    const int64_t shift = pl_round_up(part->n, WIDTH) - part->n;
    for (int64_t i = 0, depth = 0; i < part->k; i += depth) { // Loop 3.
        const float *b = &part->b[i * part->b_row_stride];
        // If B is narrower than a vector, its first rows have nothing on their left to read.
        const bool at_start = plan->p.n < WIDTH && b - plan->p.b < WIDTH;
        const bool packs_b = plan->packs_b || at_start;
        depth = pl_min(at_start ? pl_min(WIDTH, kc) : kc, part->k - i);
        matmul_tiles tiles = {
            .rows = part->m,
            .cols = part->n,
            .depth = depth,
            .a = {&part->a[i * part->a_col_stride], MR * part->a_row_stride, part->a_row_stride,
                  part->a_col_stride},
            .b = {b, NR, part->b_col_stride, part->b_row_stride},
            .shift = packs_b ? 0 : shift,
            .c = part->c,
            .c_stride = c_stride,
            .add = i > 0,
        };
        if (packs_b) {
            tiles.b = matmul_pack_b(tiles.b, tiles.cols, tiles.depth, room);
        } else if (plan->streams_b) {
            tiles.next_b = &b[depth * part->b_row_stride];
            tiles.next_lines =
                pl_ceil_div(plan->p.n, pl_ceil_div(part->m, MR) * pl_ceil_div(part->n, NR));
        }
        if (part->transpose_a) {
            multiply_strips(tiles, &room[packs_b ? kc * pl_round_up(part->n, NR) : 0]);
        } else {
            matmul_multiply_tiles(&tiles);
        }
    }
}

// Loops 5 and 4 are the caller's one loop over `index`.
void matmul_multiply_block(const matmul_plan *plan, int64_t index, int32_t thread) {
    const matmul_view *p = &plan->p;
    const int64_t row = index / plan->blocking.across * plan->blocking.mc;
    const int64_t col = index % plan->blocking.across * plan->blocking.nc;
    matmul_view block = *p;
    block.m = pl_min(plan->blocking.mc, p->m - row);
    block.n = pl_min(plan->blocking.nc, p->n - col);
    block.a += row * p->a_row_stride;
    block.b += col * p->b_col_stride;
    block.c += row * p->n + col;
    matmul_multiply_part(plan, &block, p->n, thread);
}
