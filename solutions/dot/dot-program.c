// The arrays are on the heap, since ten million ints would not fit on the stack.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    const long n = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
    int *x = n > 0 ? malloc(n * sizeof *x) : NULL;
    int *y = n > 0 ? malloc(n * sizeof *y) : NULL;
    if (x == NULL || y == NULL) {
        fputs("usage: dot-program N, with N from 1 to what memory allows\n", stderr);
        free(x);
        free(y);
        return 2;
    }
    for (long i = 0; i < n; i++) {
        x[i] = (int)(i % 7);
        y[i] = (int)(i % 5);
    }
    long sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (long i = 0; i < n; i++) {
        sum += (long)x[i] * y[i];
    }
    printf("dot = %ld\n", sum);
    free(x);
    free(y);
    return 0;
}
