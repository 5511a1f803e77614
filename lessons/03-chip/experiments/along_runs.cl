// Neighbouring work-items copy neighbouring floats of one run.
//
// launch: global=inner,outer local=256,1
kernel void chip(long outer, long extent, long inner, long index, global const float *in,
                 global float *out) {
    const long i = get_global_id(0);
    const long run = get_global_id(1);
    if (i < inner && run < outer) {
        out[run * inner + i] = in[(run * extent + index) * inner + i];
    }
}
