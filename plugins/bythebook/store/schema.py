"""The tables as the newest migration leaves them."""

from sqlalchemy import Column, ForeignKey, Integer, MetaData, String, Table, Text

REVISION = "0002"

metadata = MetaData()

runs = Table(
    "runs",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("kind", String(32), nullable=False),
    Column("subject", String(200), nullable=False, index=True),
    Column("head", String(64), nullable=False),
)

journal = Table(
    "journal",
    metadata,
    Column("run", ForeignKey("runs.number"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("entry", Text, nullable=False),
)

editions = Table(
    "editions",
    metadata,
    Column("entity", String(64), primary_key=True),
    Column("form", String(64), primary_key=True),
    Column("period", String(16), primary_key=True),
    # A test edition's number is negated once a production edition takes that number.
    Column("number", Integer, primary_key=True),
    Column("run", ForeignKey("runs.number"), nullable=False),
)

spending = Table(
    "spending",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("month", String(7), nullable=False, index=True),
    Column("run", String(200), nullable=False, index=True),
    Column("step", String(64), nullable=False),
    Column("tokens", Integer, nullable=False),
)
