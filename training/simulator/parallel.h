/* One source for processors and for CUDA. A kernel is run once for each index: in a plain loop, or by a
   block of threads that share out each EACH, and must WAIT before reading what another has written. */
#pragma once
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __CUDACC__

#define FUNCTION static __device__ inline
#define CONSTANT static __device__ const
#define SHARED __shared__
#define EACH(i, count) for (int i = threadIdx.x; i < (count); i += blockDim.x)
#define ONCE if (threadIdx.x == 0)
#define WAIT() __syncthreads()
#define ADD(place, amount) atomicAdd(&(place), amount)
#define UNITE(place, set) atomicOr(&(place), set)
#define SIZE(set) __popcll(set)
#define FIRST(set) (__ffsll(set) - 1)
#define KERNEL(name, threads)                                                            \
    FUNCTION void name##_at(const Batch *batch, int index);                              \
    __global__ void name##_all(const __grid_constant__ Batch batch) {                    \
        name##_at(&batch, blockIdx.x);                                                   \
    }                                                                                    \
    extern "C" int name(const Batch *batch, int count, cudaStream_t stream) {            \
        name##_all<<<count, threads, 0, stream>>>(*batch);                               \
        return cudaGetLastError();                                                       \
    }                                                                                    \
    FUNCTION void name##_at(const Batch *batch, int index)

#else

#define FUNCTION static inline
#define CONSTANT static const
#define SHARED
#define EACH(i, count) for (int i = 0; i < (count); i++)
#define ONCE
#define WAIT()
#define ADD(place, amount) ((place) += (amount))
#define UNITE(place, set) ((place) |= (set))
#define SIZE(set) __builtin_popcountll(set)
#define FIRST(set) __builtin_ctzll(set)
#define KERNEL(name, threads)                                                            \
    FUNCTION void name##_at(const Batch *batch, int index);                              \
    int name(const Batch *batch, int count, void *stream) {                              \
        for (int index = 0; index < count; index++) name##_at(batch, index);             \
        return 0;                                                                        \
    }                                                                                    \
    FUNCTION void name##_at(const Batch *batch, int index)

#endif

/* Moves a counter on, and returns where it stood. */
FUNCTION int claim(int32_t *counter, int amount) {
#ifdef __CUDACC__
    return atomicAdd(counter, amount);
#else
    return (*counter += amount) - amount;
#endif
}

FUNCTION void clear(float *numbers, int count) {
    WAIT();
    EACH(i, count) numbers[i] = 0;
    WAIT();
}

/* The sum of every thread's part. */
FUNCTION float total(float part) {
#ifdef __CUDACC__
    SHARED float sum;
    for (int apart = 16; apart; apart /= 2) part += __shfl_xor_sync(~0u, part, apart);
    clear(&sum, 1);
    if (threadIdx.x % 32 == 0) ADD(sum, part);
    WAIT();
    return sum;
#else
    return part;
#endif
}
