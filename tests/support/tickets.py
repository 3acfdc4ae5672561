"""A ticket like VCUE-1292, and histories for it written as one letter a night."""

from tests.support.factories import run
from tests.support.site import ok

SLOW, FAST = 0.0157693, 0.002983
CRITERION = {
    "check": "p2p",
    "metric": "time_value",
    "unit": "s",
    "max": 0.00345,
    "where": {"mem_type": "pinned_host"},
    "control": {"where": {"mem_type": "host"}},
}
# Good, bad, unclear (the control is slow too), crashed, could not run: (status, pinned, host)
NIGHTS = {
    "G": ("ok", FAST, FAST),
    "B": ("ok", SLOW, FAST),
    "U": ("ok", SLOW, SLOW),
    "X": ("failed", None, FAST),
    "E": ("error", None, FAST),
}


def night(age, letter, **fields):
    status, pinned, host = NIGHTS[letter]
    fields = {"nodelist": [f"nid{age * 10:04.0f}"]} | fields
    return [
        run(pinned, age, params={"mem_type": "pinned_host"}, status=status, **fields),
        run(host, age, params={"mem_type": "host"}, **fields),
    ]


def nights(history, **fields):
    """Oldest first, ending half a day ago. A dash is a night without a run."""
    aged = enumerate(reversed(history))
    return [one for age, letter in aged if letter != "-" for one in night(age + 0.5, letter, **fields)][::-1]


def post(client, runs):
    return ok(client.post("/api/v1/runs", json=runs))["run_ids"]


def put_ticket(client, key="T-1", **fields):
    return ok(client.put(f"/api/v1/tickets/{key}", json={"title": "Slow MPI", "criteria": [CRITERION]} | fields))


def verdict(client, key="T-1", **query):
    return ok(client.get(f"/api/v1/tickets/{key}", params=query))["verdict"]
