// One long range has no gaps between runs, so only its very last warp can have idle lanes.
//
// launch: global=runs*inner local=64
kernel void keep_runs(int runs, int inner, global const float *in, global float *out) {
    const long element = get_global_id(0);
    if (element < (long)runs * inner) {
        out[element] = in[(element / inner * 2 + 1) * inner + element % inner];
    }
}
