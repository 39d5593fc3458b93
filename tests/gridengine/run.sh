#!/usr/bin/env bash
# Run part of the example through a real one-node Grid Engine, kill one of its jobs, and compare
# the results with a local run's. Needs root, and Debian's gridengine-master, -exec and -client.
#
# Everything happens in private mount, network and host-name namespaces that hold only loopback,
# so a Grid Engine that the machine already has is neither read nor touched.
set -euo pipefail

if [[ "${1:-}" != --inside ]]; then
    for program in sge_qmaster sge_execd qsub ip unshare semgauge; do
        command -v "$program" >/dev/null || { echo "Install $program first." >&2; exit 2; }
    done
    exec unshare --mount --net --uts --pid --fork --mount-proc --propagation private "$0" --inside
fi

work=$(mktemp -d)
trap 'if (($? == 0)); then rm -rf "$work"; else echo "Failed; the logs are in $work" >&2; fi' EXIT
chmod 755 "$work"
mkdir -p "$work"/{spool/{spooldb,qmaster,execd},common,local,cluster}

hostname node
ip link set lo up
ip address add 192.0.2.1/32 dev lo  # Grid Engine refuses a host in 127.0.0.0/8
printf '127.0.0.1 localhost\n192.0.2.1 node\n' >"$work/hosts"
mount --bind "$work/hosts" /etc/hosts

export SGE_ROOT=/var/lib/gridengine SGE_CELL=default
cp "$SGE_ROOT/default/common/bootstrap" "$work/common"
echo node >"$work/common/act_qmaster"
chown -R sgeadmin "$work"/{spool,common}
mount --bind "$work/common" "$SGE_ROOT/default/common"
mount --bind "$work/spool" /var/spool/gridengine
sed -E 's/^(min_[ug]id).*/\1 0/; s/flush_time=00:00:15/flush_time=00:00:01/' \
    /usr/share/gridengine/default-configuration >"$work/configuration"
mount --bind "$work/configuration" /usr/share/gridengine/default-configuration
runuser -u sgeadmin /usr/share/gridengine/scripts/init_cluster \
    "$SGE_ROOT" default /var/spool/gridengine/spooldb sgeadmin >/dev/null

sge_qmaster
timeout 30 bash -c 'until qconf -as node 2>/dev/null; do sleep 1; done'
# Each of these opens a template in an editor.
edited() { printf '#!/bin/sh\nsleep 1\nsed -i -E "%s" "$1"\n' "$1" >"$work/editor"; chmod +x "$work/editor"; shift; EDITOR="$work/editor" qconf "$@"; }
edited 's/^slots .*/slots 4/' -ap smp
edited 's/^(hostlist) .*/\1 node/; s/^(slots) .*/\1 4/; s/^(pe_list) .*/\1 smp/; s/^(load_thresholds) .*/\1 NONE/' -aq main
edited 's/^(schedule_interval) .*/\1 0:0:1/' -msconf
sge_execd

target=results/robustness/alphas/paper/cosine.tsv
export SEMGAUGE_CACHE="$work/cache"
(cd "$work/local" && semgauge run --example "$target" --cores all --quiet all)
cd "$work/cluster"
(
    until job=$(qstat -s r | awk 'NR == 3 {print $1}') && [[ $job ]]; do sleep 0.2; done
    qdel "$job"
) &
timeout 900 semgauge run --example "$target" --profile cluster

killed=$(qacct -j | grep -cE '^exit_status +137')
((killed == 1))
diff --recursive "$work/local/results" results
echo "Grid Engine ran $(qacct -j | grep -c ^jobnumber) jobs. One was killed and submitted again, and the results match the local run's."
