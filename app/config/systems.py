"""The [systems.NAME] tables."""

from typing import Literal

from app.fields import Strict


class System(Strict):
    scheduler: Literal["local", "slurm"]
