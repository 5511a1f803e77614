// Notes the vertex that each edge leaves.
#include <parlab/random.h>

void inputs(int n, const int64_t *offsets, const int *targets, int *sources, const int *value,
            const int *sums, pl_random *random) {
    (void)targets, (void)value, (void)sums, (void)random;
    for (int vertex = 0; vertex < n; vertex++) {
        for (int64_t edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
            sources[edge] = vertex;
        }
    }
}
