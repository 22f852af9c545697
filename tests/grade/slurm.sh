#!/usr/bin/env bash
# A real Slurm of one node, for tests. It needs neither root nor systemd, listens on loopback only,
# and keeps everything in a folder of its own.
#
#     bash tests/grade/slurm.sh start FOLDER      then: export SLURM_CONF=FOLDER/slurm.conf
#     bash tests/grade/slurm.sh stop FOLDER
#
# Debian's packages: slurmctld slurmd slurm-client munge. Without them the status is 77.
set -euo pipefail
PATH=$PATH:/usr/sbin

# Slurm takes no port 0, so two are borrowed from the kernel and given back.
two_free_ports() {
    python3 -c '
import socket
with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
    print(a.getsockname()[1], b.getsockname()[1])'
}

write_configuration() {
    local controller_port node_port
    read -r controller_port node_port < <(two_free_ports)
    cat >"$SLURM_CONF" <<END
ClusterName=warpup
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/munge
AuthInfo=socket=$folder/munge.socket
# Without these, both daemons listen on every address.
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$controller_port
SlurmdPort=$node_port
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/state/slurmctld.pid
SlurmdPidFile=$folder/spool/slurmd.pid
# The default needs control groups. Where they are missing, jobs end without having run.
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
KillWait=2
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
# Two tasks run at once, whatever the machine has.
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=16000
PartitionName=class Nodes=localhost Default=YES MaxTime=INFINITE State=UP
END
}

# launch DAEMON ARGUMENT...
launch() {
    "$@" </dev/null >"$folder/$1.log" 2>&1 &
    echo $! >"$folder/$1.pid"
}

# eventually COMMAND...: whether it succeeds within a minute.
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || return 1
        sleep 0.2
    done
}

node_is_idle() {
    [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ]
}

queue_is_empty() {
    [ -z "$(squeue --noheader 2>/dev/null)" ]
}

# has_ended DAEMON. Its number may since have gone to another process, which must be left alone.
has_ended() {
    local pid
    pid=$(cat "$folder/$1.pid" 2>/dev/null) || return 0
    ! grep -qsF -- "$folder/" "/proc/$pid/cmdline"
}

stop() {
    local daemon
    if ! has_ended slurmctld; then
        scancel --partition=class || true
        eventually queue_is_empty || true
    fi
    for daemon in slurmd slurmctld munged; do
        has_ended "$daemon" || kill "$(cat "$folder/$daemon.pid")"
        eventually has_ended "$daemon" || kill -KILL "$(cat "$folder/$daemon.pid")"
        rm -f "$folder/$daemon.pid"
    done
}

give_up() {
    echo "slurm.sh: $1" >&2
    tail -n 20 "$folder"/*.log >&2
    stop
    exit 1
}

start() {
    local tool
    for tool in munged slurmctld slurmd sbatch python3; do
        command -v "$tool" >/dev/null || { echo "slurm.sh: $tool is not installed" >&2 && exit 77; }
    done
    if [ -e "$folder" ] && [ -n "$(ls -A "$folder")" ]; then
        echo "slurm.sh: $folder is not empty" >&2
        exit 2
    fi
    mkdir -p "$folder/state" "$folder/spool"
    write_configuration
    (umask 077 && head -c 128 /dev/urandom >"$folder/munge.key")

    # --force, since munged wants every folder above its socket to be open to all.
    launch munged --foreground --force --key-file="$folder/munge.key" \
        --socket="$folder/munge.socket" --pid-file="$folder/state/munged.pid" \
        --seed-file="$folder/state/munge.seed"
    eventually test -S "$folder/munge.socket" || give_up "munged did not start"
    launch slurmctld -D -f "$SLURM_CONF"
    launch slurmd -D -N localhost -f "$SLURM_CONF"
    eventually node_is_idle || give_up "the node did not come up"
    printf 'export SLURM_CONF=%q\n' "$SLURM_CONF"
}

if [ $# -ne 2 ] || [[ $1 != start && $1 != stop ]]; then
    echo "usage: slurm.sh start|stop FOLDER" >&2
    exit 2
fi
folder=$(realpath -m -- "$2")
export SLURM_CONF=$folder/slurm.conf
"$1"
