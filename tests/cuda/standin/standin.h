/* How a test controls the stand-in. */
#pragma once

#include <stddef.h>

typedef struct {
    unsigned schedule; /* seeds the order of blocks and threads */
    int driver;        /* its version; 0 for none */
    int devices;
    size_t memory;     /* bytes free on the device */
    int launch_error;  /* what every launch returns, if not 0 */
    long failing_call; /* the number of a call that fails, counting from 1, if not 0 */

    long calls;              /* so far */
    const char *failed_call; /* the name of the one that was made to fail */
    int chosen_device;
    int leaks;       /* allocations, streams and graphs that have not been freed */
    char fault[160]; /* the first thing that a kernel or a copy did wrong */
} StandIn;

enum { STANDIN_CUDA_VERSION = 13000 };

#ifdef __cplusplus
extern "C" {
#endif
extern StandIn stand_in;
#ifdef __cplusplus
}
#endif
