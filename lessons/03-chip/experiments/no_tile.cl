// A transpose that reads along rows, and so has to write down columns.
//
// launch: global=cols,rows local=32,8
kernel void transpose(int rows, int cols, global const float *in, global float *out) {
    const long col = get_global_id(0);
    const long row = get_global_id(1);
    if (row < rows && col < cols) {
        out[col * rows + row] = in[row * cols + col];
    }
}
