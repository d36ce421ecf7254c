"""A real Dask scheduler and two workers, as separate processes on loopback.

Import `dask_cluster` into a test module to use it as a fixture.
"""

import json
import subprocess
import sys
import time
from dataclasses import dataclass

import pytest

START_SECONDS = 120


@dataclass
class Cluster:
    address: str
    workers: list

    def kill_a_worker(self):
        self.workers[0].kill()
        self.workers[0].wait()


@pytest.fixture
def dask_cluster(tmp_path_factory):
    """The workers run in a folder of their own, so no relative path of the test reaches them."""
    distributed = pytest.importorskip("distributed", reason='needs the "dask" extra')
    home = tmp_path_factory.mktemp("dask")
    contact = home / "scheduler.json"
    processes = []

    def start(*arguments):
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *loopback]
        with (home / f"{len(processes)}.log").open("w") as log:
            processes.append(subprocess.Popen(command, cwd=home, stdout=log, stderr=log))

    try:
        start("scheduler", "--port", "0", "--scheduler-file", contact)
        for _ in range(2):
            start("worker", "--scheduler-file", contact, "--nthreads", "1", "--no-nanny")
        address = _wait_for_address(contact)
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=START_SECONDS)
        yield Cluster(address, processes[1:])
    finally:
        for process in processes:
            process.kill()
            process.wait()


def _wait_for_address(contact):
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        try:
            return json.loads(contact.read_text())["address"]
        except (FileNotFoundError, json.JSONDecodeError):
            time.sleep(0.05)
    pytest.fail(f"the Dask scheduler did not start; see the logs in {contact.parent}")
