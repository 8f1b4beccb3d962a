#!/usr/bin/env bash
# Usage: slurm.sh FOLDER-OF-THE-PROGRAMS
# Starts a private Slurm of one node, and checks that sweeps under it give the files of a local sweep:
# the manual's array script, a requeue at the time limit, and srun with ecotone-mpi.
set -euo pipefail
manual=$(realpath "$(dirname "$0")/../../man/ecotone-experiments.7")
PATH=$(realpath "$1"):$PATH:/usr/sbin
work=$(mktemp -d)
cd "$work"
export SLURM_CONF=$work/slurm.conf

stop_daemons() {
    local status=$?
    ((status == 0)) || tail -n 20 ./*.log slurm-*.out >&2 || true
    scancel --me 2>/dev/null || true
    kill $(jobs -p) 2>/dev/null || true
    wait
    rm -rf "$work"
}
trap stop_daemons EXIT

# Usage: await SECONDS COMMAND...
await() {
    local deadline=$((SECONDS + $1))
    until "${@:2}"; do
        ((SECONDS < deadline)) || { echo "timed out: ${*:2}" >&2; return 1; }
        sleep 0.5
    done
}
free_port() { python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'; }
node_is_idle() { [ "$(sinfo -h -o %t 2>/dev/null)" = idle ]; }
queue_is_empty() { [ -z "$(squeue -h)" ]; }
same_results() { for file in runs summary; do cmp "$1/$file.csv" "$2/$file.csv"; done; }

start_daemons() {
    chmod 755 .
    mkdir state spool
    (umask 077; head -c 128 /dev/urandom >munge.key)
    munged --foreground --force --key-file=munge.key --socket="$work/munge.socket" --pid-file=munge.pid \
        --seed-file=munge.seed >munge.log 2>&1 &
    cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=$(free_port)
SlurmdPort=$(free_port)
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$work/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/affinity
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
MpiDefault=none
MailProg=/bin/true
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=all Nodes=ALL Default=YES
END
    await 10 test -S munge.socket
    slurmctld -D >slurmctld.log 2>&1 &
    slurmd -D >slurmd.log 2>&1 &
    await 60 node_is_idle
}

check_srun() {
    local sweep=(sweep predprey --vary prey_death=0.1:0.5:0.1 --replicates 4 --seed 1 --no-plots)
    ecotone "${sweep[@]}" --out local >/dev/null 2>&1
    srun -n 2 --mpi=pmi2 --cpu-bind=threads ecotone-mpi "${sweep[@]}" --out ranks >/dev/null 2>ranks.log
    same_results local ranks
    [ "$(grep -c 'rank [01] on .*1 thread (1 worker)' ranks.log)" = 2 ]
    srun -n 2 ecotone-mpi "${sweep[@]}" --out lone 2>lone.log && false
    [ "$(grep -c -e --mpi=pmi2 lone.log)" = 1 ] && [ ! -e lone ]
    echo "srun: the same files with --mpi=pmi2, and advice without it"
}

# The script is the manual's own. Options to sbatch override its sizes, and a wrapper shrinks its world.
# Usage: submit FOLDER SWEEP-OPTIONS SBATCH-OPTIONS...
submit() {
    mkdir -p "$1/bin"
    sed -n '/^#!\/bin\/bash/,/^\.EE/p' "$manual" | sed "\$d; s/\\\\-/-/g; s/\\\\(aq/'/g; s/\\\\e/\\\\/" >"$1/job.sh"
    printf '#!/bin/sh\nexec "%s" "$@" --seed 1 --no-plots %s\n' "$(command -v ecotone)" "$2" >"$1/bin/ecotone"
    chmod +x "$1/bin/ecotone"
    (cd "$1"; PATH=$PWD/bin:$PATH sbatch --quiet --cpus-per-task=1 --output="$work/slurm-%A_%a.out" "${@:3}" job.sh)
}

# Usage: compare_with_local FOLDER RUNS
compare_with_local() {
    [ "$(ls "$1"/confusion/runs/*/result | wc -l)" = "$2" ]
    ecotone sweep "$1/confusion" --no-plots >/dev/null 2>&1
    "$1/bin/ecotone" sweep boids --vary confusion=0:0.1:0.02 --replicates 8 --out "$1/local" >/dev/null 2>&1
    same_results "$1/confusion" "$1/local"
}

check_array() {
    submit array '--set prey=50 --ticks 100'
    await 200 queue_is_empty
    compare_with_local array 48
    echo "the array of 16 shards: the same files"
}

# The job is paused until Slurm signals it, so that the test does not depend on the machine's speed.
# Slurm holds a requeued job for two minutes unless its start time is reset.
check_requeue() {
    submit requeue '--set prey=300 --generations 40 --replicates 1' --array=1-1 --time=3
    await 60 test -s requeue/confusion/runs/1-1/stats.csv
    local pid job
    read -r _ pid <requeue/confusion/runs/1-1/.lock
    job=$(squeue -h -o %i)
    kill -STOP "$pid"
    await 150 grep -qE '^ShdPnd:.*4...$' "/proc/$pid/status"
    kill -CONT "$pid"
    await 60 eval "scontrol show job $job | grep -q 'JobState=PENDING'"
    ls requeue/confusion/runs/*/checkpoints/*.ckpt >/dev/null
    ecotone status requeue/confusion | grep -q stopped
    scontrol update "JobId=$job" StartTime=now
    await 200 queue_is_empty
    compare_with_local requeue 6
    echo "a requeue at the time limit: saved, resumed, and the same files"
}

start_daemons
check_srun
check_array
check_requeue
