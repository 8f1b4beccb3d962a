/* Positions, offsets and movement, on a grid, a plane or a cube. */
#pragma once

#include "language/runtime/call.h"

/* The translator declares each kind's struct from these, and adds the world's own fields. Only the
 * runtime may change an id or a position, which it does through `eco_agent`. */
#define ECO_AGENT_MEMBERS(Coordinate)  \
    union {                            \
        EcoAgent eco_agent;            \
        struct {                       \
            const uint64_t id, parent; \
            const Coordinate x, y, z;  \
        };                             \
    };
#define ECO_CELL_MEMBERS const uint16_t x, y;

/* An agent or a cell, of any kind. */
typedef struct {
    const void *row;
    bool is_cell;
} EcoThing;

ECO_INLINE EcoThing eco_thing(const void *row, bool is_cell)
{
    EcoThing thing = {row, is_cell};
    return thing;
}

#define ECO_THING(pointer) eco_thing(pointer, sizeof((pointer)->x) == sizeof(uint16_t))

ECO_INLINE int32_t eco_cell_coordinate(EcoThing thing, int axis)
{
    if (thing.is_cell)
        return axis ? ((const EcoCell *)thing.row)->y : ((const EcoCell *)thing.row)->x;
    EcoCoordinate at = ((const EcoAgent *)thing.row)->at[axis];
    return ECO_SHAPE == ECO_GRID ? at.whole : (int32_t)at.real;
}

/* Under a plane, a cell's position is its centre. */
ECO_INLINE float eco_coordinate(EcoThing thing, int axis)
{
    if (axis == 2 && ECO_SHAPE != ECO_CUBE)
        return 0;
    if (ECO_SHAPE == ECO_GRID)
        return (float)eco_cell_coordinate(thing, axis);
    return thing.is_cell ? (float)eco_cell_coordinate(thing, axis) + 0.5F
                         : ((const EcoAgent *)thing.row)->at[axis].real;
}

ECO_INLINE Vec eco_position_of(EcoThing thing)
{
    return eco_vec(eco_coordinate(thing, 0), eco_coordinate(thing, 1), eco_coordinate(thing, 2));
}

ECO_INLINE float eco_shortest(float offset, float side)
{
    if (!ECO_WRAPS || __builtin_expect(offset * offset <= 0.25F * side * side, 1))
        return offset;
    return offset > 0 ? offset - side : offset + side;
}

ECO_INLINE Vec eco_offset(const EcoWorld *world, Vec from, Vec to)
{
    return eco_vec(eco_shortest(to.x - from.x, world->side[0]),
                   eco_shortest(to.y - from.y, world->side[1]),
                   ECO_SHAPE == ECO_CUBE ? eco_shortest(to.z - from.z, world->side[2]) : 0);
}

ECO_INLINE float eco_square(Vec v)
{
    return ECO_SHAPE == ECO_CUBE ? eco_dot(v, v) : v.x * v.x + v.y * v.y;
}

#define eco_position(thing) eco_position_of(ECO_THING(thing))
#define eco_offset_to(thing) eco_offset(eco->world, eco_position(me), eco_position(thing))
#define eco_distance_to(thing) eco_sqrt(eco_square(eco_offset_to(thing)))

ECO_LARGE float eco_wrap_or_stop(float value, float side)
{
    if (ECO_WRAPS)
        value = (float)((double)value - (double)side * eco_floor((double)value / (double)side));
    return value >= side ? side * (1 - 0x1p-24F) : value > 0 ? value : 0;
}

/* Brings a coordinate inside the world, by wrapping it or stopping it at the wall. */
ECO_INLINE EcoCoordinate eco_inside(const EcoCall *eco, float value, int axis)
{
    float side = eco->world->side[axis];
    value += ECO_SHAPE == ECO_GRID ? 0.5F : 0;
    if (__builtin_expect(!(value >= 0 && value < side), 0)) {
        if (!eco_is_finite(value))
            eco_fail(eco, ECO_BAD_POSITION, 0);
        value = eco_wrap_or_stop(value, side);
    }
    EcoCoordinate at = {value};
    if (ECO_SHAPE == ECO_GRID)
        at.whole = (int32_t)value;
    return at;
}

ECO_INLINE void eco_place(const EcoCall *eco, EcoAgent *agent, Vec to)
{
    agent->at[0] = eco_inside(eco, to.x, 0);
    agent->at[1] = eco_inside(eco, to.y, 1);
    if (ECO_SHAPE == ECO_CUBE)
        agent->at[2] = eco_inside(eco, to.z, 2);
}

ECO_INLINE void eco_shift(const EcoCall *eco, EcoAgent *agent, Vec by)
{
    eco_place(eco, agent, eco_add(eco_position_of(eco_thing(agent, false)), by));
}

#define eco_move(agent, by) eco_shift(eco, &(agent)->eco_agent, by)
#define eco_move_to(agent, to) eco_place(eco, &(agent)->eco_agent, to)

ECO_INLINE size_t eco_cell_row(const EcoCall *eco, Vec at)
{
    EcoCoordinate x = eco_inside(eco, at.x, 0);
    EcoCoordinate y = eco_inside(eco, at.y, 1);
    int32_t width = eco->world->cells[0];
    return (size_t)(ECO_SHAPE == ECO_GRID ? y.whole * width + x.whole
                                          : (int32_t)y.real * width + (int32_t)x.real);
}

#define eco_cell_at(at) ((const struct cells *)eco->readable[ECO_CELLS] + eco_cell_row(eco, at))

/* On a grid, this is a step to one of the eight cells around. Elsewhere it has length 1. */
ECO_INLINE Vec eco_random_direction(uint64_t key)
{
    if (ECO_SHAPE == ECO_GRID) {
        int way = (int)(key >> 61) + (int)(key >> 63);
        int row = way / 3;
        return eco_vec((float)(way - 3 * row - 1), (float)(row - 1), 0);
    }
    double turns = (double)(uint32_t)key * 0x1p-32;
    float z = ECO_SHAPE == ECO_CUBE ? 2 * eco_uniform(key) - 1 : 0;
    float radius = eco_sqrt(1 - z * z);
    return eco_vec(radius * (float)eco_sine_of_turns(turns + 0.25),
                   radius * (float)eco_sine_of_turns(turns), z);
}

ECO_INLINE float eco_random_coordinate(const EcoWorld *world, uint64_t key, int axis)
{
    uint64_t own = eco_subkey(key, (uint64_t)axis);
    return ECO_SHAPE == ECO_GRID ? (float)eco_pick(own, world->cells[axis])
                                 : eco_uniform(own) * world->side[axis];
}

ECO_LARGE Vec eco_random_point(const EcoWorld *world, uint64_t key)
{
    return eco_vec(eco_random_coordinate(world, key, 0), eco_random_coordinate(world, key, 1),
                   ECO_SHAPE == ECO_CUBE ? eco_random_coordinate(world, key, 2) : 0);
}

#define eco_random_position(key) eco_random_point(eco->world, key)
