// Adds the square roots of 1 to n, and says how long that took.
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: roots N\n", stderr);
        return 2;
    }
    const long n = strtol(argv[1], NULL, 10);
    const double start = omp_get_wtime();
    double sum = 0.0;
#pragma omp parallel for reduction(+ : sum)
    for (long i = 1; i <= n; i++) {
        sum += sqrt((double)i);
    }
    printf("%g in %.3f s\n", sum, omp_get_wtime() - start);
    return 0;
}
