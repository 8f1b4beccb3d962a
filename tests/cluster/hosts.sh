#!/usr/bin/env bash
# Usage: hosts.sh mpich|openmpi MPIEXEC ECOTONE-MPI ECOTONE
# Runs an MPI sweep across two network namespaces, kills a rank part way, and repeats the command.
# It must be run as root, to make the namespaces.
set -euo pipefail
kind=$1 mpiexec=$2 ranks=$(realpath "$3") ecotone=$(realpath "$4")
space=ecotone-$$
work=$(mktemp -d)
cd "$work"

remove_hosts() {
    local status=$?
    ((status == 0)) || cat ./*.log >&2
    for host in 1 2; do
        ip netns pids "$space-$host" | xargs -r kill -9
        ip netns delete "$space-$host"
    done
    rm -rf "$work"
}
trap remove_hosts EXIT

# The two hosts are joined only to each other.
for host in 1 2; do ip netns add "$space-$host"; done
ip -n "$space-1" link add wire type veth peer name wire netns "$space-2"
for host in 1 2; do
    ip -n "$space-$host" address add "10.0.0.$host/24" dev wire
    ip -n "$space-$host" link set wire up
    ip -n "$space-$host" link set lo up
done

# This takes the place of ssh. Each host has a name, and shared memory and /tmp files, of its own.
cat >on-host <<END
#!/bin/bash
while [[ \$1 == -* ]]; do shift; done
host=\${1##*.}
shift
mkdir -p $work/tmp-\$host
TMPDIR=$work/tmp-\$host exec ip netns exec $space-\$host unshare --uts --ipc --mount \
    bash -c "hostname host\$host; mount -t tmpfs none /dev/shm; \$*"
END
chmod +x on-host

if [ "$kind" = mpich ]; then
    launch="UCX_TLS=tcp,self $mpiexec -launcher ssh -launcher-exec $work/on-host -iface wire -hosts 10.0.0.1,10.0.0.2"
else
    launch="$mpiexec --allow-run-as-root --prtemca plm_ssh_agent $work/on-host --mca pml ob1 --mca btl tcp,self"
    launch+=" --host 10.0.0.1,10.0.0.2 --bind-to none"
fi
sweep="sweep predprey --vary prey_death=0:0.8:0.2 --replicates 8 --ticks 3000 --every 100 --seed 1 --no-plots"
sweep+=" --refine prey --refine-runs 16 --threads 1 --checkpoint-every 0.02"
run_on_both() { timeout -k 5 120 ./on-host 10.0.0.1 "$launch -n 2 $ranks $sweep --out ranks" </dev/null >/dev/null 2>"$1"; }

$ecotone $sweep --out local >/dev/null 2>&1
run_on_both killed.log &
until [ -s ranks/runs/2-1/result ]; do kill -0 $!; sleep 0.01; done
./on-host 10.0.0.2 "$ecotone status ranks" | grep -q running
for pid in $(ip netns pids "$space-2"); do
    [ "$(readlink "/proc/$pid/exe")" != "$ranks" ] || kill -9 "$pid"
done
wait $! && false
while $ecotone status ranks | grep -q running; do sleep 0.1; done
$ecotone status ranks | grep -q stopped

finished=$(find ranks/runs -name result -size +0)
stat -c '%n %y' $finished >before
run_on_both again.log
stat -c '%n %y' $finished | cmp - before
grep -q 'rank 0 on host1' again.log
grep -q 'rank 1 on host2' again.log
for file in runs summary courses boundary; do cmp "local/$file.csv" "ranks/$file.csv"; done
echo "$kind on two hosts: $(wc -l <before) runs outlived a killed rank, and the same command gave the local files"
