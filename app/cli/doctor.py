"""Starts the doctor, which lives with the workers because it reaches the clusters as they do."""

import os
import sys
from typing import Annotated

import typer


def doctor(
    system: Annotated[str | None, typer.Option(help="Only this system.")] = None,
    wait: Annotated[int, typer.Option(min=0, help="Seconds to wait for each trial MPI job; 0 submits none.")] = 300,
) -> None:
    """Check the database, the broker, the worker and each system, and say how to mend what fails."""
    os.execv(sys.executable, [sys.executable, "-P", "-m", "workers.doctor", str(wait), *filter(None, [system])])
