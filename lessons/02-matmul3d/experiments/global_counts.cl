// A histogram with one atomic on global memory for each element.
//
// launch: global=n/16 local=256 output=zeroed
kernel void tally(int n, int bins, global const int *data, global int *counts) {
    for (long i = get_global_id(0); i < n; i += get_global_size(0)) {
        atomic_inc(&counts[data[i]]);
    }
}
