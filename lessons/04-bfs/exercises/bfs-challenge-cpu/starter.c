#include <stdint.h>
#include <stdlib.h>

void bfs(int n, const int64_t *offsets, const int *targets, int source, int *level, int *parent) {
    int *queue = malloc(n * sizeof *queue);
    int tail = 0;
    queue[tail++] = source;
    for (int head = 0; head < tail; head++) {
        const int vertex = queue[head];
        for (int64_t edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
            if (level[targets[edge]] == -1) {
                level[targets[edge]] = level[vertex] + 1;
                parent[targets[edge]] = vertex;
                queue[tail++] = targets[edge];
            }
        }
    }
    free(queue);
}
