"""What every task is given."""

from dataclasses import dataclass
from functools import cached_property

from app.broker import Broker
from app.config.file import Config
from app.database import Database
from app.settings import Settings
from workers.clusters import cluster_of
from workers.clusters.interface import Cluster


@dataclass(frozen=True)
class Site:
    settings: Settings
    config: Config
    database: Database
    broker: Broker

    @cached_property
    def clusters(self) -> dict[str, Cluster]:
        """Kept, because they hold connections and tokens."""
        return {name: cluster_of(system, self.settings.home) for name, system in self.config.systems.items()}
