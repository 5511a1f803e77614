// Each group counts in local memory, and adds its totals to global memory once.
//
// launch: global=n/16 local=256 output=zeroed
kernel void tally(int n, int bins, global const int *data, global int *counts) {
    local int own[256];
    const int bin = get_local_id(0);
    own[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (long i = get_global_id(0); i < n; i += get_global_size(0)) {
        atomic_inc(&own[data[i]]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (bin < bins) {
        atomic_add(&counts[bin], own[bin]);
    }
}
