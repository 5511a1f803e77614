// For CPUs, where a work-group is a loop on one core: each work-item is a group of its own and
// takes a long share of the slice. It has the copies of lessons/03-chip/tuned/copy.c.
#include "slice.cl"

#define LINE 16  // Floats in a cache line.
#define AHEAD 64 // Lines that are asked for before they are needed.

// A streaming store skips reading the line that it overwrites. OpenCL has none, and its prefetch()
// does nothing in PoCL. But clang has both, and memcpy, where it compiles for a real processor.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define stream_line(value, line) __builtin_nontemporal_store(value, line)
#define ask_for(address) __builtin_prefetch((const void *)(size_t)(address))
#define copy_bytes(to, from, bytes)                                                                \
    __builtin_memcpy((void *)(size_t)(to), (const void *)(size_t)(from), bytes)
#else
#define stream_line(value, line) (*(line) = (value))
#define ask_for(address)
#endif

typedef struct {
    global const float *restrict in;
    global const float *restrict addend;
    global float *restrict out;
} arrays;

// Volatile keeps the compiler from making a gather of these loads, which would be slower.
float4 load_four(volatile global const float *in, long stride) {
    return (float4)(in[0], in[stride], in[2 * stride], in[3 * stride]);
}

float16 load_line(arrays p, long from, long stride, long to) {
    global const float *in = p.in + from;
    const float16 value =
        stride == 1
            ? vload16(0, in)
            : (float16)(load_four(in, stride), load_four(in + 4 * stride, stride),
                        load_four(in + 8 * stride, stride), load_four(in + 12 * stride, stride));
    return p.addend ? value + vload16(0, p.addend + to) : value;
}

void copy_floats(arrays p, chip_place at, chip_axis run, long first, long end) {
    if (p.addend) {
        for (long i = first; i < end; i++) {
            move(p.in, p.addend, p.out, at.in + i * run.in_stride, at.out + i * run.out_stride);
        }
        return;
    }
#pragma clang loop vectorize(disable) unroll_count(4) // A gather is slower than single loads.
    for (long i = first; i < end; i++) {
        p.out[at.out + i * run.out_stride] = p.in[at.in + i * run.in_stride];
    }
}

void copy_strided(arrays p, chip_place at, chip_axis run, long length) {
    long i = 0;
    for (; i + AHEAD + LINE < length; i += LINE) {
        ask_for(p.in + at.in + (i + AHEAD) * run.in_stride);
        ask_for(p.out + at.out + (i + AHEAD) * run.out_stride);
        copy_floats(p, at, run, i, i + LINE);
    }
    copy_floats(p, at, run, i, length);
}

void copy_streamed(arrays p, chip_place at, chip_axis run, long length) {
    long i = min((LINE - at.out % LINE) % LINE, length);
    copy_floats(p, at, run, 0, i);
    for (; i + LINE <= length; i += LINE) {
        ask_for(p.in + at.in + (i + AHEAD) * run.in_stride);
        stream_line(load_line(p, at.in + i * run.in_stride, run.in_stride, at.out + i),
                    (global float16 *)(p.out + at.out + i));
    }
    copy_floats(p, at, run, i, length);
}

// The last 16 floats overlap those before them, which is cheaper than a ragged end. `later` is how
// far on the run is that will be copied a little later.
void copy_contiguous(arrays p, chip_place at, long length, chip_place later) {
#ifdef copy_bytes // The C library knows this processor's best way to copy a page or more.
    if (length >= AHEAD * LINE && !p.addend) {
        copy_bytes(p.out + at.out, p.in + at.in, length * sizeof(float));
        return;
    }
#endif
    for (long i = 0; i < length; i += LINE) {
        const long first = min(i, length - LINE);
        ask_for(p.in + at.in + later.in + first);
        ask_for(p.out + at.out + later.out + first);
        vstore16(load_line(p, at.in + first, 1, at.out + first), 0, p.out + at.out + first);
    }
    ask_for(p.in + at.in + later.in + length - 1);
}

kernel void chip_tuned_cpu(long count, long share, int streams, int rank, constant chip_axis *axes,
                           long in_start, long out_start, global const float *restrict in,
                           global const float *restrict addend, global float *restrict out) {
    const arrays p = {in, addend, out};
    const chip_axis inner = axes[0];
    const chip_axis outer = axes[1];
    const long runs_ahead = AHEAD * LINE / inner.extent;
    const chip_place later = {runs_ahead * outer.in_stride, runs_ahead * outer.out_stride};
    long first = get_global_id(0) * share;
    const long last = min(first + share, count);
    while (first < last) {
        // A share may begin and end inside a run. Between those, whole runs follow each other along
        // axes[1], which takes no decoding.
        const long length = min(inner.extent - first % inner.extent, last - first);
        const long left_on_axis = outer.extent - first / inner.extent % outer.extent;
        const long runs = length < inner.extent ? 1 : min(left_on_axis, (last - first) / length);
        chip_place at = locate(first, rank, axes, in_start, out_start);
        for (long run = 0; run < runs; run++) {
            if (streams) {
                copy_streamed(p, at, inner, length);
            } else if (inner.in_stride == 1 && inner.out_stride == 1 && length >= LINE) {
                copy_contiguous(p, at, length, later);
            } else {
                copy_strided(p, at, inner, length);
            }
            at.in += outer.in_stride;
            at.out += outer.out_stride;
        }
        first += runs * length;
    }
}
