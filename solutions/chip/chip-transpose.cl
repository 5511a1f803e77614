// With rows of 33 words, each row starts one bank further on, so a column is in 32 different banks.
//
// launch: global=cols,(rows+31)/32*8 local=32,8
kernel void transpose(int rows, int cols, global const float *in, global float *out) {
    local float tile[32][33];
    const int x = get_local_id(0);
    const long left = get_group_id(0) * 32;
    const long top = get_group_id(1) * 32;
    for (int y = get_local_id(1); y < 32; y += 8) {
        if (top + y < rows && left + x < cols) {
            tile[y][x] = in[(top + y) * cols + left + x];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int y = get_local_id(1); y < 32; y += 8) {
        if (left + y < cols && top + x < rows) {
            out[(left + y) * rows + top + x] = tile[x][y];
        }
    }
}
