"""The outbox, what people have been told about each ticket, and what the closed loop has tried."""

from datetime import datetime
from typing import Literal

from sqlalchemy import ForeignKey, Index, Text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.config.notifications import Topic
from app.tables import Base

Purpose = Literal["confirmation", "relapse", "outlier"]


class Message(Base):
    __tablename__ = "messages"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)  # names the news, so that it is told once
    topic: Mapped[Topic] = mapped_column(Text)
    title: Mapped[str]
    body: Mapped[str]
    path: Mapped[str]  # of the page that it links to
    created: Mapped[datetime]

    deliveries: Mapped[list["Delivery"]] = relationship(back_populates="message", order_by="Delivery.id")


class Delivery(Base):
    """A message on its way to one destination. It has no next attempt once it is delivered or given up."""

    __tablename__ = "deliveries"

    id: Mapped[int] = mapped_column(primary_key=True)
    message_id: Mapped[int] = mapped_column(ForeignKey("messages.id"), index=True)
    destination: Mapped[str]  # its name; the URL is a secret and is never stored
    attempts: Mapped[int] = mapped_column(default=0)
    next_attempt: Mapped[datetime | None] = mapped_column(index=True)
    delivered: Mapped[datetime | None]
    problem: Mapped[str | None]

    message: Mapped[Message] = relationship(back_populates="deliveries", lazy="joined", innerjoin=True)


class WatchedTicket(Base):
    __tablename__ = "watched_tickets"

    ticket_id: Mapped[int] = mapped_column(ForeignKey("tickets.id"), primary_key=True)
    state: Mapped[str]
    known: Mapped[list[str]]  # the topics that would be no news


class Recheck(Base):
    """One attempt of the closed loop: the jobs that it asked for because of a run."""

    __tablename__ = "rechecks"
    __table_args__ = (Index(None, "variant_id", "time"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    variant_id: Mapped[int]
    run_id: Mapped[int]
    purpose: Mapped[Purpose] = mapped_column(Text)
    time: Mapped[datetime]

    jobs: Mapped[list["RecheckJob"]] = relationship()


class RecheckJob(Base):
    __tablename__ = "recheck_jobs"

    job_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    recheck_id: Mapped[int] = mapped_column(ForeignKey("rechecks.id"))
