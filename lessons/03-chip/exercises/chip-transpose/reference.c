void transpose(int rows, int cols, const float *in, float *out) {
    for (long cell = 0; cell < (long)rows * cols; cell++) {
        out[cell % cols * rows + cell / cols] = in[cell];
    }
}
