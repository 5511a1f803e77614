// Each work-item moves more than one instruction can.
// launch: global=inner/8,outer local=32,1
kernel void chip(long outer, long extent, long inner, long index, global const float *in,
                 global float *out) {
    global const float *from = in + (get_global_id(1) * extent + index) * inner;
    global float *to = out + get_global_id(1) * inner;
    const int i = get_global_id(0);
    ((global float8 *)to)[i] = ((global const float8 *)from)[i];
}
