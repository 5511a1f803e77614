// launch: global=cols/8,rows local=32,1
kernel void scale_rows(int rows, int cols, global const int *in, global const int *scale,
                       global int *out) {
    const long row = get_global_id(1);
    const int factor = scale[row];
    for (int step = 0; step < 8; step++) {
        const long col = get_global_id(0) * 8 + step;
        if (col < cols) {
            out[row * cols + col] = in[row * cols + col] * factor;
        }
    }
}
