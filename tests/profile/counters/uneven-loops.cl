// Loops whose lengths differ from lane to lane, within another loop.
// launch: global=inner,outer local=64,1
kernel void chip(long outer, long extent, long inner, long index, global const float *in,
                 global float *out) {
    global const float *from = in + (get_global_id(1) * extent + index) * inner;
    global float *to = out + get_global_id(1) * inner;
    const int i = get_global_id(0);
    float least = from[i];
    for (int round = 0; round < 3; round++) {
        for (int j = 0; j < (i * 7 + round * 3) % 9; j++) {
            least = fmin(least, from[(i + 5 * j) % inner]);
        }
    }
    to[i] = fmax(least, from[i]);
}
