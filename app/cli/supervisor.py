"""Keeps `up`'s other processes running, and stops them with it."""

import logging
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)

RESTART_SECONDS = 2
STOP_SECONDS = 8


def exit_tidily_on_signals() -> None:
    """By default these end the process with no `finally` run. Under nohup, a hang-up stays ignored."""
    hang_up = [] if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else [signal.SIGHUP]
    for ending in (signal.SIGTERM, signal.SIGINT, *hang_up):
        signal.signal(ending, lambda *_: sys.exit(0))


@contextmanager
def supervise(commands: dict[str, list[str]]) -> Iterator[None]:
    stopping = threading.Event()
    keepers = [threading.Thread(target=_keep, args=(*command, stopping)) for command in commands.items()]
    exit_tidily_on_signals()
    try:
        for keeper in keepers:
            keeper.start()
        yield
    finally:
        stopping.set()
        for keeper in keepers:
            keeper.join()


def _keep(name: str, command: list[str], stopping: threading.Event) -> None:
    while True:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
        while process.poll() is None and not stopping.wait(0.5):
            pass
        if stopping.wait(RESTART_SECONDS):
            return _stop(process)
        log.warning("the %s ended with code %s; starting it again", name, process.returncode)


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(STOP_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
