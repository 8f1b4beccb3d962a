/* A kernel with a choice of deliberate bugs, to check that the stand-in detects them. */
#pragma once

#include "base/host_device.h"

typedef enum {
    BUG_NONE,
    BUG_WRITE_PAST_THE_END,
    BUG_READ_BEFORE_THE_START,
    BUG_NO_BARRIER_BEFORE_READING,
    BUG_NO_BARRIER_BEFORE_REUSE,
    BUG_BARRIER_THAT_SOME_SKIP,
    BUG_PLAIN_INCREMENT,
    BUG_BLOCKS_SHARE_OUTPUT,
    BUG_HOST_POINTER,
    BUG_UNWRITTEN_GLOBAL,
    BUG_UNWRITTEN_SHARED,
    BUG_MISALIGNED_LOAD,
    BUG_OVER_THE_LAUNCH_BOUND,
    BUG_NO_WAIT,
} Bug;

/* Runs the kernel with one bug, and returns the number of threads that it counted. */
C_LINKAGE uint32_t run_planted(Bug bug);

/* Dereferences a device pointer on the host, which must crash. */
C_LINKAGE uint32_t read_device_memory(void);
