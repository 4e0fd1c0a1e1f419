#!/usr/bin/env bash
# Starts or stops a one-node Slurm for tests, with all its files in one folder. It listens on loopback alone.
# Usage, as root: slurm.sh start|stop FOLDER. Clients need SLURM_CONF=FOLDER/slurm.conf.
set -euo pipefail

folder=$(realpath -m "$2")
export SLURM_CONF=$folder/slurm.conf PATH=$PATH:/usr/sbin

start() {
    local node
    node=$(hostname -s)
    mkdir -p "$folder"/{state,spool}
    mungekey --create --force --keyfile "$folder/munge.key"
    munged --force --key-file "$folder/munge.key" --socket "$folder/munge.socket" --pid-file "$folder/munged.pid" \
        --log-file "$folder/munged.log" --seed-file "$folder/munged.seed"
    cat > "$SLURM_CONF" <<CONF
ClusterName=rnasift
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$folder/munge.socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
NodeName=$node NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000
PartitionName=main Nodes=ALL Default=YES State=UP
CONF
    slurmctld
    slurmd
    for _ in {1..60}; do
        [[ $(sinfo --noheader --format %t) == idle ]] && return
        sleep 1
    done
    echo "Slurm did not start: see the logs in $folder" >&2
    return 1
}

stop() {
    for daemon in slurmd slurmctld munged; do
        [[ ! -s $folder/$daemon.pid ]] || kill "$(cat "$folder/$daemon.pid")"
    done
}

case $1 in
    start) start ;;
    stop) stop ;;
    *) echo "Usage: $0 start|stop FOLDER" >&2 && exit 2 ;;
esac
