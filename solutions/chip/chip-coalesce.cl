// A work-item's elements lie a whole range apart, so at each step the lanes are side by side.
//
// launch: global=cols/8,rows local=32,1
kernel void scale_rows(int rows, int cols, global const int *in, global const int *scale,
                       global int *out) {
    const long row = get_global_id(1);
    const int factor = scale[row];
    for (long col = get_global_id(0); col < cols; col += get_global_size(0)) {
        out[row * cols + col] = in[row * cols + col] * factor;
    }
}
