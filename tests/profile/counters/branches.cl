// Three ways, by the lane.
// launch: global=inner,outer local=64,1
kernel void chip(long outer, long extent, long inner, long index, global const float *in,
                 global float *out) {
    global const float *from = in + (get_global_id(1) * extent + index) * inner;
    global float *to = out + get_global_id(1) * inner;
    const int i = get_global_id(0);
    if (i % 3 == 0) {
        to[i] = from[i];
    } else if (i % 5 == 0) {
        to[i] = fmax(from[i], from[i] - 1.0f);
    } else {
        to[i] = 0.5f * from[i] * 2.0f;
    }
}
