// Spare work-items store a 0 and do not return, since all must reach the barrier.
//
// launch: global=n local=64
kernel void group_sums(int n, global const int *x, global const int *y, global int *sums) {
    local int terms[64];
    const int i = get_global_id(0);
    terms[get_local_id(0)] = i < n ? x[i] * y[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        int sum = 0;
        for (int j = 0; j < 64; j++) {
            sum += terms[j];
        }
        sums[get_group_id(0)] = sum;
    }
}
