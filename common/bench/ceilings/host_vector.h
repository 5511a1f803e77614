// The widest vector that a ceiling's code is being built for (see common/cmake/Widths.cmake).
#ifndef PARLAB_BENCH_CEILINGS_HOST_VECTOR_H
#define PARLAB_BENCH_CEILINGS_HOST_VECTOR_H

#if defined(__AVX512F__)
#define PL_HOST_VECTORS "AVX-512"
typedef float pl_host_vector __attribute__((vector_size(64)));
#elif defined(__AVX2__)
#define PL_HOST_VECTORS "AVX2"
typedef float pl_host_vector __attribute__((vector_size(32)));
#else
#define PL_HOST_VECTORS "128-bit"
typedef float pl_host_vector __attribute__((vector_size(16)));
#endif

#endif
