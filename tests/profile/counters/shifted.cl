// Whole warps, one element off their sectors.
// launch: global=inner,outer local=64,1
kernel void chip(long outer, long extent, long inner, long index, global const float *in,
                 global float *out) {
    global const float *from = in + (get_global_id(1) * extent + index) * inner;
    global float *to = out + get_global_id(1) * inner;
    const int i = get_global_id(0);
    const int j = (i + 1) % inner;
    to[j] = from[j];
}
