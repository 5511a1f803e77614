// Each work-item moves 8 bytes.
// launch: global=inner/2,outer local=64,1
kernel void chip(long outer, long extent, long inner, long index, global const float *in,
                 global float *out) {
    global const float *from = in + (get_global_id(1) * extent + index) * inner;
    global float *to = out + get_global_id(1) * inner;
    const int i = get_global_id(0);
    ((global float2 *)to)[i] = ((global const float2 *)from)[i];
}
