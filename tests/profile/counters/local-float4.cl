// Vectors of 16 bytes through local memory, of which some are read by several lanes.
// launch: global=inner/4,outer local=64,1
kernel void chip(long outer, long extent, long inner, long index, global const float *in,
                 global float *out) {
    global const float *from = in + (get_global_id(1) * extent + index) * inner;
    global float *to = out + get_global_id(1) * inner;
    const int i = get_global_id(0);
    local float4 staged[64];
    const int x = get_local_id(0);
    staged[x] = ((global const float4 *)from)[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    const float4 shared = fmin(staged[0], fmin(staged[x / 2], staged[x % 8]));
    ((global float4 *)to)[i] = fmax(staged[x], fmin(staged[x], shared));
}
