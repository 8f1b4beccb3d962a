/* The types that a parameter or an attribute can be stored as, and access to a stored value. */
#pragma once

#include "base/host_device.h"

typedef enum {
    TYPE_NONE,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_CHANCE, /* a probability, stored as a Chance */
    TYPE_SWITCH, /* a bool */
    TYPE_CHOICE, /* a uint32_t that indexes a list of names */
    TYPE_UINT8,
    TYPE_UINT16,
    TYPE_UINT32,
    TYPE_UINT64,
    TYPE_INT32,
    TYPE_INT64
} ValueType;

/* clang-format off */
#define TYPE_OF(value) \
    _Generic(value, float: TYPE_FLOAT, double: TYPE_DOUBLE, uint8_t: TYPE_UINT8, uint16_t: TYPE_UINT16, \
             uint32_t: TYPE_UINT32, uint64_t: TYPE_UINT64, int32_t: TYPE_INT32, int64_t: TYPE_INT64)
/* clang-format on */

/* Reads a value of one of the types that TYPE_OF gives. */
RULE double value_load(ValueType type, const void *at)
{
    return type == TYPE_FLOAT    ? (double)*(const float *)at
           : type == TYPE_DOUBLE ? *(const double *)at
           : type == TYPE_UINT8  ? *(const uint8_t *)at
           : type == TYPE_UINT16 ? *(const uint16_t *)at
           : type == TYPE_UINT32 ? *(const uint32_t *)at
           : type == TYPE_INT32  ? *(const int32_t *)at
           : type == TYPE_UINT64 ? (double)*(const uint64_t *)at
                                 : (double)*(const int64_t *)at;
}

/* Writes a value of one of those types, or a choice. It must be within the type's range. */
static inline void value_store(ValueType type, void *at, double value)
{
    if (type == TYPE_FLOAT)
        *(float *)at = (float)value;
    else if (type == TYPE_DOUBLE)
        *(double *)at = value;
    else if (type == TYPE_UINT8)
        *(uint8_t *)at = (uint8_t)value;
    else if (type == TYPE_UINT16)
        *(uint16_t *)at = (uint16_t)value;
    else if (type == TYPE_UINT64 || type == TYPE_INT64)
        *(int64_t *)at = (int64_t)value;
    else
        *(uint32_t *)at = (uint32_t)(int64_t)value;
}

static inline size_t value_bytes(ValueType type)
{
    return type == TYPE_UINT8                                                ? 1
           : type == TYPE_UINT16                                             ? 2
           : type == TYPE_FLOAT || type == TYPE_UINT32 || type == TYPE_INT32 ? 4
                                                                             : 8;
}
