// launch: global=n local=64
kernel void bfs_step(int n, global const long *offsets, global const int *targets, int depth,
                     global int *level, global int *parent, global int *changed) {
    // TODO: start from a work-item for each vertex.
}
