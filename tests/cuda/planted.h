/* Kernels with a bug planted in each, to show that the stand-in can fail. */
#pragma once

#include "base/portable.h"

typedef enum {
    BUG_NONE,
    BUG_WRITE_PAST_THE_END,
    BUG_READ_BEFORE_THE_START,
    BUG_NO_BARRIER_BEFORE_READING,
    BUG_NO_BARRIER_BEFORE_REUSE,
    BUG_BARRIER_THAT_SOME_SKIP,
    BUG_PLAIN_INCREMENT,
    BUG_BLOCKS_SHARE_A_PLACE,
    BUG_HOST_POINTER,
    BUG_UNWRITTEN_GLOBAL,
    BUG_UNWRITTEN_SHARED,
} Bug;

/* Runs one kernel that is sound apart from the bug, and returns its result. */
C_LINKAGE uint32_t run_planted(Bug bug);

/* Reads device memory from the host. */
C_LINKAGE uint32_t peek_at_the_device(void);
