#!/usr/bin/env bash
# Run the example through a real one-node Slurm, kill one job of its sweep, and compare the
# results with a local run's.
# Needs root, and Debian's slurm-wlm, munge and iproute2.
#
# Everything happens in private mount, network and host-name namespaces that hold only loopback,
# so a Slurm that the machine already has is neither read nor touched.
set -euo pipefail

if [[ "${1:-}" != --inside ]]; then
    for program in slurmctld slurmd munged mungekey ip unshare semgauge; do
        command -v "$program" >/dev/null || { echo "Install $program first." >&2; exit 2; }
    done
    exec unshare --mount --net --uts --propagation private "$0" --inside
fi

example=$(realpath "$(dirname "$0")/../../workflow/example")
work=$(mktemp -d)
chmod 755 "$work"  # munged refuses a socket that others cannot reach
mkdir "$work"/{etc,state,spool,local,"on slurm"}

stop() {
    status=$?
    for daemon in slurmd slurmctld munged; do
        [[ -f "$work/$daemon.pid" ]] && kill "$(cat "$work/$daemon.pid")" || true
    done
    sleep 2
    if ((status == 0)); then rm -rf "$work"; else echo "Failed; the logs are in $work" >&2; fi
}
trap stop EXIT

hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo  # name lookups want an address besides 127.0.0.1

cat >"$work/etc/slurm.conf" <<EOF
ClusterName=semgauge
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge.socket
SlurmUser=root
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
MinJobAge=43200
MpiDefault=none
MailProg=/bin/true
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=8000
PartitionName=main Nodes=localhost Default=YES MaxTime=INFINITE State=UP
EOF
# The executor plugin clears SLURM_CONF, so jobs look for the file in its usual place.
mount --bind "$work/etc" /etc/slurm

mungekey --create --keyfile "$work/munge.key"
munged --key-file "$work/munge.key" --socket "$work/munge.socket" --pid-file "$work/munged.pid" \
    --log-file "$work/munged.log" --seed-file "$work/munged.seed"
slurmctld
slurmd
timeout 60 bash -c 'until [[ $(sinfo --noheader --format=%T) == idle ]]; do sleep 1; done'

export SEMGAUGE_CACHE="$work/cache"
semgauge embed --ontology "$example/anatomy.obo" --output "$work/theirs.txt" --dimensions 8
tee "$work/local/config.yaml" >"$work/on slurm/config.yaml" <<EOF
sweep: {q: [0.5, 2], epochs: [1, 2]}
embeddings: {theirs: {vectors: "$work/theirs.txt", in_default_run: false}}
own_metrics: {overlap: "$example/word_overlap.py:similarity"}
tests: {embeddings: [swept, theirs], metrics: [all, "dot+overlap:0.4"]}
EOF
(cd "$work/local" && semgauge run --example --cores all --quiet all)
cd "$work/on slurm"
(
    # Once its step has begun, so that the job dies with work in hand.
    until compgen -G "logs/simulate_sweep_walks/*.log" >/dev/null; do sleep 0.2; done
    scancel "$(squeue --noheader --states=RUNNING --format='%i %k' | awk '/simulate_sweep_walks/ {print $1}')"
) &
# Without an accounting database, only squeue knows how a job ended.
semgauge run --example --profile slurm --slurm-status-command squeue \
    --slurm-init-seconds-before-status-checks 5

jobs_that_are() { squeue --noheader --states="$1" --format=%k | grep -c "${2:-}"; }
(($(jobs_that_are CANCELLED simulate_sweep_walks) == 1))
(($(jobs_that_are COMPLETED simulate_sweep_walks) == 1))
diff --recursive "$work/local/results" results
echo "Slurm completed $(jobs_that_are COMPLETED) jobs. One was killed and submitted again, and all $(find results -type f | wc -l) result files match the local run's."
