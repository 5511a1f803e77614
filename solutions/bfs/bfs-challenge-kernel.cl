// For a CPU. Each work-item takes a long stretch of vertices, and pushes or pulls.
//
// launch: global=SHARES local=1
#define SHARES 32

// This launch never writes `depth`, so every work-item counts the same and chooses the same.
bool frontier_is_large(int n, global const int *level, int depth) {
    const int sample = min(n / 64 + 1, 4096);
    int count = 0;
    for (int vertex = 0; vertex < sample; vertex++) {
        count += level[vertex] == depth;
    }
    return count > sample / 512;
}

kernel void bfs_step(int n, global const long *offsets, global const int *targets, int depth,
                     global int *level, global int *parent, global int *changed) {
    const int first = get_global_id(0) * n / SHARES;
    const int end = (get_global_id(0) + 1) * n / SHARES;
    const bool pull = frontier_is_large(n, level, depth);
    bool found = false;
    for (int vertex = first; vertex < end; vertex++) {
        if (level[vertex] != (pull ? -1 : depth)) {
            continue;
        }
        const long stop = offsets[vertex + 1];
        long edge = offsets[vertex];
        if (pull) {
            while (edge < stop && level[targets[edge]] != depth) {
                edge++;
            }
            if (edge < stop) {
                atomic_cmpxchg(&level[vertex], -1, depth + 1);
                parent[vertex] = targets[edge];
                found = true;
            }
            continue;
        }
        for (; edge < stop; edge++) {
            const int next = targets[edge];
            if (level[next] == -1 && atomic_cmpxchg(&level[next], -1, depth + 1) == -1) {
                parent[next] = vertex;
                found = true;
            }
        }
    }
    if (found) {
        *changed = 1;
    }
}
