"""Finding the real programs that tests start, and waiting for them."""

import os
import shutil
import socket
import time
from pathlib import Path

import pytest

DEBIAN_FOLDERS = ["/usr/sbin", *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))]
SEARCH_PATH = os.pathsep.join([os.environ["PATH"], *DEBIAN_FOLDERS])


@pytest.fixture(scope="session")
def program(pytestconfig):
    """`program("sbatch", "slurm-wlm")` is its path. If it is missing, the test skips and names the package."""

    def find(name, package):
        if found := shutil.which(name, path=SEARCH_PATH):
            return found
        give_up = pytest.fail if pytestconfig.getoption("--require-programs") else pytest.skip
        return give_up(f"{name} is missing: install {package}")

    return find


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(probe, what="the condition", seconds=90):
    """The first true value that `probe` returns."""
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return found
