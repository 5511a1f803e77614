// One work-item for each term. They all add to one result, so they have to take turns.
//
// launch: global=n local=64 output=zeroed
kernel void dot_product(int n, global const int *x, global const int *y, global int *result) {
    const int i = get_global_id(0);
    if (i < n) {
        atomic_add(result, x[i] * y[i]);
    }
}
