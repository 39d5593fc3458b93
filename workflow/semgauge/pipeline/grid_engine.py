"""python -m semgauge.pipeline.grid_engine JOB prints running, success or failed, for Snakemake."""

import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

_PATIENCE = 120  # seconds for an ended job to reach the accounting file, which is written in bursts


def fit_status_command(executor: Any) -> None:
    """The cluster profile's status and cancel commands suit only Grid Engine's `qsub -terse`."""
    if (
        "grid_engine" in (getattr(executor, "status_cmd", None) or "")
        and "-terse" not in executor.submit_cmd
    ):
        executor.status_cmd = None
        executor.cancel_cmd = None if executor.cancel_cmd == "qdel" else executor.cancel_cmd
        print(
            (
                "Without a status command, a job that the scheduler kills is waited for in vain. "
                "Give --cluster-generic-status-cmd."
            ),
            file=sys.stderr,
        )


def status(job: str) -> str:
    number = re.search(r"\d+", job)
    if not number:
        return "failed"
    queue = _run("qstat", "-j", number[0])
    if queue.returncode == 0:
        if not re.search(r"^error reason", queue.stdout, re.MULTILINE):
            return "running"
        _run("qdel", number[0])  # it would wait in the error state for good
        return "failed"
    if "do not exist" not in queue.stderr + queue.stdout:
        return "running"  # the master is not answering, which says nothing of the job
    record = dict(
        re.findall(
            r"^(failed|exit_status) +(\d+)", _run("qacct", "-j", number[0]).stdout, re.MULTILINE
        )
    )
    gone = Path(".snakemake/ended", number[0])
    if not record:
        gone.parent.mkdir(parents=True, exist_ok=True)
        if not gone.exists():
            gone.touch()
        if time.time() - gone.stat().st_mtime < _PATIENCE:
            return "running"
    gone.unlink(missing_ok=True)
    # With no record, Snakemake's own check of the outputs decides: they are written whole or not.
    return "success" if set(record.values()) <= {"0"} else "failed"


def _run(*command: str) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(command, capture_output=True, text=True, check=False)
    except FileNotFoundError:
        if command[0] != "qacct":  # which a site may keep from its users
            raise
        return subprocess.CompletedProcess(command, 1, "", "")


if __name__ == "__main__":
    print(status(sys.argv[1]))
