"""Jobs, and what the service remembers about schedules, systems and its own processes."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from app.tables import Base


class Heartbeat(Base):
    __tablename__ = "heartbeats"

    part: Mapped[str] = mapped_column(primary_key=True)
    host: Mapped[str]
    time: Mapped[datetime]
