"""Jobs"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "heartbeats",
        sa.Column("part", sa.Text, primary_key=True),
        sa.Column("host", sa.Text, nullable=False),
        sa.Column("time", sa.DateTime, nullable=False),
    )
