void scale_rows(int rows, int cols, const int *in, const int *scale, int *out) {
    for (long cell = 0; cell < (long)rows * cols; cell++) {
        out[cell] = in[cell] * scale[cell / cols];
    }
}
