"""Visitors' jobs: each in its own folder and process, within limits, and known only to its owner."""

import json
import logging
import os
import secrets
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import Self

from rnasift.core.errors import RnasiftError
from rnasift.web import worker

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Limits:
    megabytes: int = 10
    seconds: float = 120
    running: int = 2
    unfinished: int = 10
    kept: int = 100
    kept_minutes: float = 60

    @property
    def bytes(self) -> int:
        return self.megabytes * 10**6


class Busy(RnasiftError):
    """The job is sound, but cannot be taken now."""


@dataclass
class Job:
    token: str
    owner: str
    folder: Path
    state: str = "waiting"  # then running, then done or failed
    message: str = ""
    ended: float | None = None
    process: subprocess.Popen[bytes] | None = None

    def result(self, suffix: str) -> Path:
        return next((self.folder / worker.RESULTS).glob(f"*/*.{suffix}"))


class Jobs:
    def __init__(self, paths: dict[str, Path], species: str, limits: Limits) -> None:
        self.paths, self.species, self.limits = paths, species, limits
        self._root = Path(mkdtemp(prefix="rnasift-web-"))
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._pool = ThreadPoolExecutor(limits.running)
        threading.Thread(target=self._sweep, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closing.set()
            for job in self._jobs.values():
                _stop(job)
        self._pool.shutdown(cancel_futures=True)
        shutil.rmtree(self._root)

    def submit(self, owner: str, name: str, content: bytes, choices: dict[str, str]) -> Job:
        """Queue the scoring of a file of this name and content."""
        with self._lock:
            unfinished = [job for job in self._jobs.values() if job.ended is None]
            if any(job.owner == owner for job in unfinished):
                raise Busy("Your last job has not finished. Wait for it, then try again.")
            if len(unfinished) >= self.limits.unfinished:
                raise Busy("The server is busy with other jobs. Try again in a minute.")
            job = Job(secrets.token_urlsafe(), owner, Path(mkdtemp(dir=self._root)))
            paths = {name: str(path) for name, path in self.paths.items()}
            order = worker.Order(name, self.limits.bytes, {**choices, "species": self.species}, paths)
            (job.folder / worker.INPUT).mkdir()
            (job.folder / worker.INPUT / name).write_bytes(content)
            self._jobs[job.token] = job
        self._pool.submit(self._run, job, order)
        return job

    def find(self, token: str, owner: str) -> Job | None:
        job = self._jobs.get(token)
        return job if job and secrets.compare_digest(job.owner.encode(), owner.encode()) else None

    def _run(self, job: Job, order: worker.Order) -> None:
        try:
            self._execute(job, order)
            state = "done"
        except RnasiftError as error:
            state, job.message = "failed", str(error)
        except (OSError, subprocess.CalledProcessError) as error:
            log.error("a job failed: %s", error)
            state, job.message = "failed", "The job failed through a fault of the server. Its log has the details."
        with self._lock:
            job.state, job.ended = state, time.monotonic()
            self._forget_old()

    def _execute(self, job: Job, order: worker.Order) -> None:
        # The job's folder is also its temporary folder, so a job that is stopped leaves nothing elsewhere.
        environment = os.environ | {"TMPDIR": str(job.folder)}
        command = [sys.executable, "-m", worker.__name__]
        with self._lock:
            if self._closing.is_set():
                raise RnasiftError("The server is stopping.")
            job.state = "running"
            job.process = process = subprocess.Popen(
                command,
                cwd=job.folder,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        with process:
            try:
                message, _ = process.communicate(json.dumps(vars(order)).encode(), self.limits.seconds)
            except subprocess.TimeoutExpired:
                _stop(job)
                raise RnasiftError(
                    f"The job was stopped at the limit of {self.limits.seconds:g} seconds. "
                    "Send fewer records, or use rnasift score on the command line."
                ) from None
        if process.returncode == worker.REFUSED:
            raise RnasiftError(message.decode())
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)

    def _sweep(self) -> None:
        while not self._closing.wait(min(60, self.limits.kept_minutes * 60)):
            with self._lock:
                self._forget_old()

    def _forget_old(self) -> None:
        ended = sorted(((job.ended, token) for token, job in self._jobs.items() if job.ended), reverse=True)
        for place, (moment, token) in enumerate(ended):
            if place >= self.limits.kept or time.monotonic() - moment > self.limits.kept_minutes * 60:
                shutil.rmtree(self._jobs.pop(token).folder, ignore_errors=True)


def _stop(job: Job) -> None:
    """End the worker and whatever it started."""
    if job.process and job.process.poll() is None:
        with suppress(ProcessLookupError):
            os.killpg(job.process.pid, signal.SIGKILL)
