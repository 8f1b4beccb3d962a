#!/usr/bin/env bash
# Does all the checks that need a card, and prints a table for tests/bench/README.md.
# Usage: check.sh [PROGRAM]     By default, the ecotone beside this script.
#
# It needs only bash, awk and coreutils. It also uses cc and nvcc for one-file worlds,
# compute-sanitizer, and a python3 with CuPy, and says which of those it did not find.
set -uo pipefail
PATH=$PATH:/usr/local/cuda/bin
here=$(cd "$(dirname "$0")" && pwd)
program=$(realpath "${1:-$here/ecotone}")

# The tests of this script make these smaller.
: "${WORLDS:=boids predprey blobs selection}" "${EXAMPLES=life wolfsheep birds}"
: "${RUNS:=1000}" "${SWEEP_TICKS:=3200}" "${HUNT:=}" "${MILLION:=}"
: "${SANITIZER:=compute-sanitizer}" "${BENCH:=yes}" "${FORMED_TICKS:=1000}" "${ROW_TICKS:=50000}"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
export XDG_CACHE_HOME=$work XDG_STATE_HOME=$work
failed=0

ecotone() { "$program" "$@"; }
row() { printf '| %s | %s | %s |\n' "$1" "$2" "$3" >>table; }
calculate() { awk "BEGIN { printf \"%.3g\", $1 }"; }
has() { command -v "$1" >/dev/null; }

# Usage: check NAME COMMAND...
check() {
    local name=$1
    shift
    printf '== %s (at %d s)\n' "$name" "$SECONDS" >&2
    if "$@" >>log 2>&1; then row "$name" passed ""; else
        tail -n 40 log >&2
        row "$name" FAILED ""
        failed=1
    fi
}

# Prints the seconds that a command takes. A failure fails the whole check.
seconds() {
    local start=$EPOCHREALTIME
    "$@" >/dev/null 2>>log || { tail -n 5 log >&2; touch broken; }
    awk "BEGIN { print ${EPOCHREALTIME/,/.} - ${start/,/.} }"
}

# Each world's trials are compared in a process of its own, since the CPU's side takes the longest.
verify() {
    local world status=0 jobs=()
    for world in "$@"; do
        ecotone verify "$world" --threads 2 >"verify-${world##*/}" 2>&1 &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do wait "$job" || status=1; done
    for world in "$@"; do
        cat "verify-${world##*/}"
        grep -q 'in batches *same' "verify-${world##*/}" || status=1
    done
    return $status
}

sanitize() {
    local run
    for run in "hunt --set prey=4500 --set settle_ticks=2 --set hunt_ticks=4 --replicates 12" \
        "hunt --set settle_ticks=2 --replicates 2" "predprey --replicates 3" "blobs --replicates 3" \
        "selection --set split_energy=2 --replicates 3"; do
        rm -rf sanitized
        # shellcheck disable=SC2086
        "$SANITIZER" --tool "$1" --error-exitcode 9 "$program" sweep $run --ticks 8 --seed 1 \
            --backend cuda --device 0 --out sanitized || return
    done
}

# Prints the agent-ticks a second of a whole sweep, from its start to its summary.
sweep_rate() {
    local taken
    # shellcheck disable=SC2086
    taken=$(seconds ecotone sweep hunt $HUNT --replicates "$2" --ticks "$SWEEP_TICKS" --every 64 \
        --seed 1 --backend "$1" --device 0 --out "sweep-$1")
    find "sweep-$1" -name stats.csv -exec cat {} + | awk -F, -v seconds="$taken" '
        $1 ~ /^[0-9]/ { sum += ($1 > 0) * ($1 - tick) * ($3 + $4); tick = $1 }
        END { printf "%.3g", sum / seconds }'
}

# Usage: run_seconds TICKS EVERY SOURCE...
run_seconds() {
    seconds ecotone run "${@:3}" --ticks "$1" --every "$2" --seed 1 --backend cuda
}

# shellcheck disable=SC2086
measure() {
    local cores gpu cpu early late without with
    printf '== sweeps (at %d s)\n' "$SECONDS" >&2
    cores=$(nproc)
    gpu=$(sweep_rate cuda "$RUNS")
    cpu=$(sweep_rate cpu $((RUNS < 8 * cores ? RUNS : 8 * cores)))
    row "a sweep of $RUNS \`hunt\` runs, agent-ticks a second" "$gpu" "5e8"
    row "the same on $cores cores, and the card's ratio to that" "$cpu, $(calculate "$gpu / $cpu")x" ""

    printf '== a million boids (at %d s)\n' "$SECONDS" >&2
    [ "$BENCH" = no ] || row "a million boids, first 20 ticks, ms a tick" \
        "$(ecotone bench boids | awk '$2 == "1,000,000" && /cuda/ { print $(NF - 2) }')" 0.6
    early=$(run_seconds "$FORMED_TICKS" 1000000 flock-million $MILLION)
    late=$(run_seconds $((4 * FORMED_TICKS)) 1000000 flock-million $MILLION)
    row "\`flock-million\`, ticks $FORMED_TICKS to $((4 * FORMED_TICKS)), ms a tick" \
        "$(calculate "1000 * ($late - $early) / (3 * $FORMED_TICKS)")" ""

    printf '== rows (at %d s)\n' "$SECONDS" >&2
    early=$(run_seconds 0 1 hunt $HUNT)
    without=$(run_seconds "$ROW_TICKS" "$ROW_TICKS" hunt $HUNT)
    with=$(run_seconds "$ROW_TICKS" 1 hunt $HUNT)
    row "\`hunt\` with a row each tick, against no rows" \
        "$(calculate "($with - $early) / ($without - $early)")x" 1.2x
    row "one \`hunt\` run, ticks a second" "$(calculate "$ROW_TICKS / ($without - $early)")" ""
    if python3 -c 'import cupy' 2>/dev/null; then
        row "the all-pairs flock in CuPy, ticks a second" "$(python3 "$here/cupy_flock.py")" ""
    else
        row "the all-pairs flock in CuPy" "not run: no CuPy" ""
    fi
}

ecotone run predprey --ticks 0 --seed 1 --backend cuda >/dev/null || exit
# shellcheck disable=SC2086
check "\`verify\`, alone and in batches: $WORLDS" verify $WORLDS
if has cc && has "${NVCC:-nvcc}"; then
    # shellcheck disable=SC2086
    [ -z "$EXAMPLES" ] || check "\`verify\`, one-file worlds: $EXAMPLES" verify $EXAMPLES
else
    row "one-file worlds" "not run: no cc or nvcc" ""
fi
for tool in memcheck racecheck synccheck; do
    if has "$SANITIZER"; then
        check "compute-sanitizer, $tool" sanitize $tool
    else
        row "compute-sanitizer, $tool" "not run: not found" ""
    fi
done
measure

card=$(sed -n 's/^[^ ]* *cuda, \(.*[^ ]\) *same in.*/\1/p' verify-* | head -n 1)
printf '\nOn %s, in %d s:\n\n| Check | Result | Target |\n| --- | --- | --- |\n' "$card" "$SECONDS"
cat table
[ $failed = 0 ] && [ ! -e broken ]
