#!/bin/sh
# Prints each include that breaks the layering in src/README.md, and each cycle of modules.
# Fails if there is one.
status=0

# Usage: allow FOLDER PATTERN. A folder may always include itself.
allow() {
    grep -rnE '^#include "' "$1" | grep -vE "#include \"(${1#src/}/|$2)" && status=1
}
core='base/|core/'
sim="$core|config/|sim/"
allow src/base 'base/'
allow src/core 'base/'
allow src/language "$core"
allow src/worlds "$core|language/"
allow gpu "$core|worlds/"
allow src/config "$core|language/embedded.h|worlds/registry.h|worlds/custom/custom.h"
allow src/sim "$core|config/|gpu/gpu.h"
allow src/store "$sim"
allow src/server "$sim|store/"
allow src/plot "$sim|store/"
allow src/study "$sim|store/|plot/"
allow src/sweep "$sim|store/|plot/|study/"
allow tui "$sim|store/|server/|sweep/"
allow tui/draw "$core"
allow tui/term 'base/|tui/draw/'
allow tui/state "$sim|store/|server/|tui/draw/|tui/term/key_press.h"
allow tui/panes "$sim|server/messages.h|tui/draw/|tui/state/"
allow tui/sweep "base/|sweep/|study/confidence.h|tui/draw/|tui/term/|tui/state/key_bindings.h|tui/panes/(layout|title_footer|axes).h"
allow tui/film "$sim|server/|tui/draw/|tui/panes/world_view.h"
allow tui/input "$sim|tui/state/|tui/panes/(layout|pages).h"
allow src/cli "$sim|language/(embedded|trust).h|worlds/(registry|custom/custom).h|store/|server/|plot/|study/|sweep/|tui/"
allow src/mpi 'base/|config/|study/|sweep/|cli/'
for world in src/worlds/*/; do
    allow "${world%/}" "$core|language/"
done
grep -rl '^#include <n\?curses' src gpu tui | grep -v '^tui/term/' && status=1

# A module is a header with its source file. tsort fails if the modules form a cycle.
grep -rE '^#include "' src gpu tui | sed -E 's,^(src/)?([^.]*)\.[a-z]*:#include "([^.]*).*,\2 \3,' |
    tsort >/dev/null || status=1
exit $status
