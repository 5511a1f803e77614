// Vectors of 8 bytes through local memory, read back at a stride.
// launch: global=inner/2,outer local=64,1
kernel void chip(long outer, long extent, long inner, long index, global const float *in,
                 global float *out) {
    global const float *from = in + (get_global_id(1) * extent + index) * inner;
    global float *to = out + get_global_id(1) * inner;
    const int i = get_global_id(0);
    local float2 staged[128];
    const int x = get_local_id(0);
    staged[2 * (63 - x)] = ((global const float2 *)from)[i - x + 63 - x];
    barrier(CLK_LOCAL_MEM_FENCE);
    ((global float2 *)to)[i] = staged[2 * x];
}
