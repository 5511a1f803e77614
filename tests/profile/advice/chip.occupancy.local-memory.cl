#define CURED 0
// launch: global=inner,outer local=64,1
kernel void chip(long outer, long extent, long inner, long index, global const float *in, // Here.
                 global float *out) {
    local float staged[CURED ? 64 : 12000];
    const int x = get_local_id(0);
    const long i = get_global_id(0);
    const long o = get_global_id(1);
    staged[x] = i < inner ? in[(o * extent + index) * inner + i] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < inner) {
        out[o * inner + i] = staged[get_local_id(0)];
    }
}
