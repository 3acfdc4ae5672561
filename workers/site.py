"""What every task is given."""

from dataclasses import dataclass

from app.broker import Broker
from app.config.file import Config
from app.database import Database
from app.settings import Settings


@dataclass(frozen=True)
class Site:
    settings: Settings
    config: Config
    database: Database
    broker: Broker
