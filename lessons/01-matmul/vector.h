// The widest vector of floats that the code is compiled for. This is plain C for gcc and clang, so
// it can be pasted into any file.
//
// `+` and `*` work on all of a vector's floats at once, and a float times a vector multiplies each.
#ifndef MATMUL_VECTOR_H
#define MATMUL_VECTOR_H

#if defined(__AVX512F__)
enum { WIDTH = 16, REGISTERS = 32 };
#elif defined(__AVX__)
enum { WIDTH = 8, REGISTERS = 16 };
#elif defined(__aarch64__)
enum { WIDTH = 4, REGISTERS = 32 };
#else
enum { WIDTH = 4, REGISTERS = 16 };
#endif

// Without `aligned(4)`, a vector's address would have to be a multiple of its size.
typedef float vector __attribute__((vector_size(WIDTH * sizeof(float)), aligned(4)));

static inline vector load(const float *from) { return *(const vector *)from; }
static inline void store(float *to, vector value) { *(vector *)to = value; }

#endif
