/* The settings and counters through which a test controls the CUDA stand-in. */
#pragma once

#include <stddef.h>

typedef struct {
    unsigned schedule; /* seeds the order of blocks and threads */
    int driver;        /* the driver's version, or 0 for no driver */
    int devices;
    int multiprocessors;
    size_t memory;     /* bytes free on the device */
    int launch_error;  /* what every launch returns, if not 0 */
    long failing_call; /* which call fails, counting from 1, or 0 for none */

    long calls;           /* CUDA calls made so far */
    long launches, waits; /* kernels run, with those in graphs; and waits for a stream */
    long graphs, graph_launches;
    size_t bytes_to_host, bytes_to_device;
    const char *failed_call; /* the name of the call that was made to fail */
    int chosen_device;
    int leaks;       /* allocations, streams and graphs that have not been freed */
    char fault[160]; /* the first fault in a kernel or a copy */
} StandIn;

enum { STANDIN_CUDA_VERSION = 13000 };

#ifdef __cplusplus
extern "C" {
#endif
extern StandIn stand_in;
#ifdef __cplusplus
}
#endif
