// A group puts its terms in local memory, and its first work-item adds them up.
//
// launch: global=n local=64 output=zeroed
kernel void dot_product(int n, global const int *x, global const int *y, global int *result) {
    local int terms[64];
    const int i = get_global_id(0);
    terms[get_local_id(0)] = i < n ? x[i] * y[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE); // nobody reads until all have written
    if (get_local_id(0) == 0) {
        int sum = 0;
        for (int j = 0; j < 64; j++) {
            sum += terms[j];
        }
        atomic_add(result, sum);
    }
}
