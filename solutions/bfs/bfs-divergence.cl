// Every edge is the same amount of work. The price is an atomic for each, and the array `sources`.
//
// launch: global=4*n local=64 output=zeroed
kernel void edge_sums(int n, global const long *offsets, global const int *targets,
                      global const int *sources, global const int *value, global int *sums) {
    for (long edge = get_global_id(0); edge < offsets[n]; edge += get_global_size(0)) {
        atomic_add(&sums[sources[edge]], value[targets[edge]]);
    }
}
