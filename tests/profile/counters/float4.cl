// Each work-item moves 16 bytes.
// launch: global=inner/4,outer local=64,1
kernel void chip(long outer, long extent, long inner, long index, global const float *in,
                 global float *out) {
    global const float *from = in + (get_global_id(1) * extent + index) * inner;
    global float *to = out + get_global_id(1) * inner;
    const int i = get_global_id(0);
    ((global float4 *)to)[i] = ((global const float4 *)from)[i];
}
