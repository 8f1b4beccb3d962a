/* Declarations shared by the three source files of the CUDA stand-in. */
#pragma once

#include "standin.h"

#include <cuda_runtime.h>

namespace standin
{

/* threads.cpp: runs the threads of a kernel one at a time, in a shuffled order. */

void run_kernel(dim3 grid, unsigned threads, void (*call)(const void *), const void *closure,
                size_t size);

/* Whether a kernel is running, and whether an address is local to the running thread. */
bool in_kernel();
bool is_private(const void *address);

/* Records the first fault. Inside a kernel, it aborts the kernel and does not return. */
void fault(const char *what);

/* memory.cpp: device memory, and the checking of every access to it. */

enum class Access { Read, Write, Atomic };

void *allocate(size_t bytes);
size_t free_bytes();
bool release(void *array);
bool is_device(const void *address);

/* Device memory is accessible only between these calls, so a stray access by the host crashes. */
void unlock_memory();
void lock_memory();

/* Each of these starts a new epoch, by which memory.cpp tells whether two accesses can race. */
void begin_launch();
void begin_block();
void pass_barrier();

/* Checks and records an access. Returns false after a fault. */
bool check_access(const void *address, size_t size, Access access);

} // namespace standin
