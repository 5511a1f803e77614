// launch: global=n local=64
kernel void edge_sums(int n, global const long *offsets, global const int *targets,
                      global const int *sources, global const int *value, global int *sums) {
    const int vertex = get_global_id(0);
    if (vertex >= n) {
        return;
    }
    int sum = 0;
    for (long edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
        sum += value[targets[edge]];
    }
    sums[vertex] = sum;
}
