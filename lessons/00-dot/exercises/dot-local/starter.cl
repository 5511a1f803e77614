// launch: global=n local=64
kernel void group_sums(int n, global const int *x, global const int *y, global int *sums) {
    // TODO: declare an array of 64 ints in local memory.
    // TODO: put this work-item's term there, or 0 if it has none.
    // TODO: wait until the whole group has done so.
    // TODO: have one work-item add them up, and store the group's sum.
}
