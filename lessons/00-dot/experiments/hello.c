#include <omp.h>
#include <stdio.h>

int main(void) {
    puts("before");
#pragma omp parallel
    {
        const int me = omp_get_thread_num();
        printf("thread %d of %d\n", me, omp_get_num_threads());
    }
    puts("after");
    return 0;
}
