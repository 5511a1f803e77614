// Groups that are no multiple of a warp, and a guard.
// launch: global=inner,outer local=48,1
kernel void chip(long outer, long extent, long inner, long index, global const float *in,
                 global float *out) {
    global const float *from = in + (get_global_id(1) * extent + index) * inner;
    global float *to = out + get_global_id(1) * inner;
    const int i = get_global_id(0);
    if (i < inner) {
        to[i] = from[i];
    }
}
