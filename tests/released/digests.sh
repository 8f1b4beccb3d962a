#!/usr/bin/env bash
# Runs released commands with the ecotone on PATH, in the current folder, and prints a digest of
# what each one prints and stores. The file `digests` is this script's output for commit b0636ba.
# Add new commands at the end, and record them with the release that introduced them.
set -euo pipefail
stored=$(dirname "$0")/folders
program=$(command -v ecotone)

# An empty PATH hides gnuplot, because pictures depend on its version and on the fonts.
ecotone() { PATH= "$program" "$@" 2>>messages; }

digest() { printf '%s %s\n' "$(sha256sum | cut -c1-16)" "$*"; }
prints() { ecotone "$@" | digest "$@"; }

# The parent of a fork is an absolute path. A checkpoint's bytes depend on the order of its rows
# and on zstd, so its contents are compared through dump.
stores() {
    local file
    for file in $(find "$1" -name '*.ini' -o -name '*.csv' -o -name result -o -name '*.ckpt' |
        grep -vE '/plots/|/duel\.ini|/(windows|courses)\.csv' | LC_ALL=C sort); do
        case $file in
        *.ckpt) ecotone dump "$file" ;;
        *) sed '/^parent = /d' "$file" ;;
        esac | digest "$file"
    done
}

# A parameter that is newer than the release takes up to three lines.
for world in boids predprey blobs selection; do
    ecotone list $world | sed '/^  predator_vision_cost = /,+2d' | digest list $world
done

for preset in blobs blobs-dusk blobs-famine boids flock herd hunt predprey selection \
    selection-large selection-peace; do
    prints run $preset --seed 1 --ticks 1200 --hash
    ecotone run $preset --seed 2 --ticks 600 --out $preset.run
    stores $preset.run
done
prints run blobs-dusk --seed 1 --ticks 5100 --every 100 --hash
for preset in flock-million predprey-huge; do
    prints run $preset --seed 1 --ticks 2 --hash
done

prints run blobs.run --set sun=0.1 --set 'paint@650=blobs 9 9 5' --ticks 700
stores blobs.run
prints run predprey.run --seed 3 --set prey_death=0.3 --ticks 700 --out fork
stores fork
prints run hunt.run/checkpoints/0000000000000550.ckpt --ticks 700 --every 50
prints dump selection.run --ticks 300

prints run hunt --seed 1 --set prey=60 --set predators=3 --generations 4 --out race
prints duel race --samples 3 --replicates 2
stores race

prints sweep predprey --seed 1 --set width=64 --set height=64 --ticks 100 --window 50 \
    --vary prey_death=0.1,0.3 --vary predator_death@40=0.2,0.4 --replicates 2 --hash --out grid
stores grid
prints sweep blobs.run --seed 4 --vary sun=0.01,0.02 --replicates 2 --ticks 750 --out branches
stores branches

# Folders that b0636ba wrote must go on to the same results.
cp -r "$stored"/. .
for run in edited forked killed dueled; do
    prints run $run --ticks 3000
    digest $run/stats.csv <$run/stats.csv
done
prints duel dueled --samples 2
for sweep in finished-sweep stopped-sweep; do
    prints sweep $sweep
    digest $sweep/runs.csv <$sweep/runs.csv
done
