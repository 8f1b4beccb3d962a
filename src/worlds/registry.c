#include "worlds/registry.h"

#include "worlds/list.h"

#define DECLARE(name) extern const World name##_world;
#define ADDRESS(name) &name##_world,
#define NAME(name) #name,

EACH_WORLD(DECLARE)

const World *const worlds[] = {EACH_WORLD(ADDRESS) NULL};

const World *registry_find(const char *name, Error *error)
{
    static const char *const names[] = {EACH_WORLD(NAME) NULL};
    int choice = 0;
    return text_to_choice(name, names, "world", &choice, error) ? worlds[choice] : NULL;
}
