// For a CPU. Each work-item takes an equal share of the runs, and moves 16 floats at a time.
//
// launch: global=SHARES local=1
#define SHARES 32

kernel void chip(long outer, long extent, long inner, long index, global const float *in,
                 global float *out) {
    const long share = get_global_id(0);
    for (long run = outer * share / SHARES; run < outer * (share + 1) / SHARES; run++) {
        global const float *from = in + (run * extent + index) * inner;
        global float *to = out + run * inner;
        if (inner < 16) {
            for (long i = 0; i < inner; i++) {
                to[i] = from[i];
            }
            continue;
        }
        for (long i = 0; i < inner - 16; i += 16) {
            vstore16(vload16(0, from + i), 0, to + i);
        }
        // The last vector overlaps the one before it, which is cheaper than a ragged end.
        vstore16(vload16(0, from + inner - 16), 0, to + inner - 16);
    }
}
