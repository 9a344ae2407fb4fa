/* All the kernels, as one unit for cc or nvcc. */
#include "backup.h"
#include "games.h"
#include "rough_features.h"

#ifdef __CUDACC__
extern "C"
#endif
void sizes(int32_t *bytes) {
    bytes[0] = sizeof(Table), bytes[1] = sizeof(RoughBeliefs), bytes[2] = sizeof(Row);
}
