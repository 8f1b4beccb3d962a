#!/bin/sh
# Prints each include that points against the arrows of src/README.md, and fails if there is one.
status=0
allow() {
    grep -rnE '^#include "' "$1" | grep -vE "#include \"($2)" && status=1
}
allow src/core 'core/'
allow src/worlds 'core/|worlds/'
allow gpu 'core/|worlds/|gpu/'
allow src/run 'core/|worlds/registry.h|gpu/gpu.h|run/'
allow src/study 'core/|run/|study/'
allow tui 'core/|run/|tui/'
allow src/cli 'core/|worlds/registry.h|run/|study/|tui/|cli/'
allow src/mpi 'run/|study/|cli/'
for world in src/worlds/*/; do
    allow "$world" "core/|${world#src/}"
done
grep -rl '^#include <n\?curses' src gpu tui | grep -v '^tui/term/' && status=1
exit $status
