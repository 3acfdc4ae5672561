"""The sample of each format, and short ways to read and upload a text."""

from pathlib import Path

from app.formats.registry import read_results
from app.formats.source import Hints, decode
from tests.support.site import ok

FOLDER = Path(__file__).parents[1] / "formats" / "samples"
SAMPLES = {path.name: decode(path.read_bytes()) for path in sorted(FOLDER.iterdir()) if path.suffix != ".md"}


def format_of(name):
    return name.partition(".")[0]


def read(text, format=None, **hints):
    return read_results(text, format, Hints(param_aliases={"mem": "mem_type"}, **hints))


def only_run(text, **hints):
    [run] = read(text, **hints).runs
    return run


def values(run):
    """Keyed by the metric, followed by the measurement's params if it has any."""
    return {" ".join([one.metric, *one.params.values()]): one.value for one in run.measurements}


def upload(client, text, **options):
    return ok(client.post("/api/v1/import", content=text, params=options))
