/* On the CPU, the compiler checks the world's code for undefined behaviour, and calls one of these
 * handlers if it finds any. They replace those of the sanitizer's library. */
#pragma once

#include "language/runtime/state.h"

#ifndef __cplusplus

/* The engine sets this when it loads the code. It does not return. */
void (*eco_failed_check)(EcoFault fault, uint32_t line);

/* What the compiler gives to a handler begins with this. */
typedef struct {
    const char *file;
    uint32_t line;
} EcoSourceLocation;

#define ECO_HANDLER(name, fault)                                                            \
    __attribute__((visibility("hidden"), no_sanitize("undefined"))) void eco_handle_##name( \
        const EcoSourceLocation *at) __asm__("__ubsan_handle_" #name "_abort");             \
    void eco_handle_##name(const EcoSourceLocation *at)                                     \
    {                                                                                       \
        eco_failed_check(fault, at->line);                                                  \
    }

ECO_HANDLER(type_mismatch_v1, ECO_NULL_POINTER)
ECO_HANDLER(out_of_bounds, ECO_BAD_INDEX)
ECO_HANDLER(divrem_overflow, ECO_BAD_DIVISION)
ECO_HANDLER(add_overflow, ECO_OVERFLOW)
ECO_HANDLER(sub_overflow, ECO_OVERFLOW)
ECO_HANDLER(mul_overflow, ECO_OVERFLOW)
ECO_HANDLER(negate_overflow, ECO_OVERFLOW)
ECO_HANDLER(shift_out_of_bounds, ECO_OVERFLOW)
ECO_HANDLER(float_cast_overflow, ECO_OVERFLOW)

#endif
