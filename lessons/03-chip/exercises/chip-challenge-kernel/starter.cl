// launch: global=inner,outer local=64,1
kernel void chip(long outer, long extent, long inner, long index, global const float *in,
                 global float *out) {
    // TODO: start from a work-item for each element.
}
