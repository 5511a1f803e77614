#define CURED 0
// launch: global=inner,outer local=8+120*CURED,1
kernel void chip(long outer, long extent, long inner, long index, global const float *in,
                 global float *out) {
    const long i = get_global_id(0);
    const long o = get_global_id(1);
    if (i < inner) {
        out[o * inner + i] = in[(o * extent + index) * inner + i];
    }
}
