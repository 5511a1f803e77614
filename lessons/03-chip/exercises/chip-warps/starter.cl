// launch: global=inner,runs local=64,1
kernel void keep_runs(int runs, int inner, global const float *in, global float *out) {
    const long i = get_global_id(0);
    const long run = get_global_id(1);
    if (i < inner) {
        out[run * inner + i] = in[(run * 2 + 1) * inner + i];
    }
}
