/* What the three parts of the stand-in know of each other. */
#pragma once

#include "standin.h"

#include <cuda_runtime.h>

namespace standin
{

/* threads.cpp: runs the threads of a kernel one at a time, in a shuffled order. */

void run_kernel(unsigned blocks, unsigned threads, void (*call)(const void *), const void *closure,
                size_t size);

/* Whether a kernel is running, and whether an address is the running thread's own. */
bool in_kernel();
bool is_private(const void *address);

/* Records what went wrong. Inside a kernel, it ends the kernel and does not return. */
void fault(const char *what);

/* memory.cpp: device memory, and the checking of every access to it. */

enum class Access { Read, Write, Atomic };

void *allocate(size_t bytes);
bool release(void *array);
bool is_device(const void *address);

/* The host can touch device memory only between these. */
void unlock_memory();
void lock_memory();

/* Accesses on either side of one of these cannot race. */
void begin_launch();
void begin_block();
void pass_barrier();

/* Returns false after a fault. */
bool check(const void *address, size_t size, Access access);

} // namespace standin
