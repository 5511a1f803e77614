// Lanes skip different rounds of one loop, and leave it at different times.
// launch: global=inner,outer local=64,1
kernel void chip(long outer, long extent, long inner, long index, global const float *in,
                 global float *out) {
    global const float *from = in + (get_global_id(1) * extent + index) * inner;
    global float *to = out + get_global_id(1) * inner;
    const int i = get_global_id(0);
    float least = from[i];
    int j = 0;
    while (++j < 12) {
        if ((i + j) % 4 == 0) {
            continue;
        }
        least = fmin(least, from[(i + 32 * j) % inner]);
        if (j > 4 + i % 8) {
            break;
        }
    }
    to[i] = fmax(least, from[i]);
}
