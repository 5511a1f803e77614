// along_runs.cl with its dimensions swapped: neighbouring work-items are in different runs.
//
// launch: global=outer,inner local=256,1
kernel void chip(long outer, long extent, long inner, long index, global const float *in,
                 global float *out) {
    const long i = get_global_id(1);
    const long run = get_global_id(0);
    if (i < inner && run < outer) {
        out[run * inner + i] = in[(run * extent + index) * inner + i];
    }
}
