/* All the kernels, as one unit for cc or nvcc. */
#include "backup.h"
#include "games.h"
#include "trail.h"

#ifdef __CUDACC__
extern "C"
#endif
void sizes(int32_t *bytes) {
    bytes[0] = sizeof(Table), bytes[1] = sizeof(Trail), bytes[2] = sizeof(Row);
}
