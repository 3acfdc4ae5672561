"""Small valid inputs, to be varied by keyword."""

from datetime import UTC, datetime, timedelta

NOW = datetime.now(UTC).replace(microsecond=0)


def days_ago(days):
    return (NOW - timedelta(days=days)).isoformat()


def measurement(value=1.0, metric="time_value", unit="s", **fields):
    return {"metric": metric, "value": value, "unit": unit} | fields


def run(value=1.0, age=1, **fields):
    """A run's JSON, `age` days old. A value of None leaves the measurement out."""
    measurements = [] if value is None else [measurement(value)]
    return {"system": "daint", "check": "p2p", "time": days_ago(age), "measurements": measurements} | fields
