// Two threads each set their own flag, and then read the other's. Can both read 0?
#include <omp.h>
#include <stdio.h>

enum { ROUNDS = 200000 };

static int flags[2][ROUNDS];
static int seen[2][ROUNDS];

static void relaxed(int me, int round) {
#pragma omp atomic write
    flags[me][round] = 1;
#pragma omp atomic read
    seen[me][round] = flags[1 - me][round];
}

static void in_order(int me, int round) {
#pragma omp atomic write seq_cst
    flags[me][round] = 1;
#pragma omp atomic read seq_cst
    seen[me][round] = flags[1 - me][round];
}

int main(void) {
    for (int ordered = 0; ordered <= 1; ordered++) {
#pragma omp parallel num_threads(2)
        for (int round = 0; round < ROUNDS; round++) {
            if (round % 100 == 0) { // Keeps the two side by side.
#pragma omp barrier
            }
            (ordered ? in_order : relaxed)(omp_get_thread_num(), round);
        }
        int both = 0;
        for (int round = 0; round < ROUNDS; round++) {
            both += !seen[0][round] && !seen[1][round];
            flags[0][round] = flags[1][round] = 0;
        }
        printf("%s: both read 0 in %d of %d rounds\n", ordered ? "seq_cst" : "relaxed", both,
               ROUNDS);
    }
    return 0;
}
