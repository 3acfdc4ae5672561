"""How quickly pages are drawn in Chromium, and whether the server's time grows with the stored history.

python -m benchmarks.dashboard drawing
python -m benchmarks.dashboard growth [--points 1000000 10000000]
"""

import argparse
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import httpx2
import psutil
import uvicorn
from playwright.sync_api import Page, sync_playwright
from sqlalchemy import text

from app.cli.services import listen
from app.cli.site import open_database
from app.config.file import Config
from app.database import Database, batches
from app.demo.seed import seed
from app.fields import now
from app.results.ingest import ingest
from app.results.schemas import Measurement, Run
from app.settings import Settings
from app.web.main import create_app

ROUNDS = 5
CLOCKS = (perf_counter, process_time)  # the second stays steady on a busy machine
DRAWN = {
    "demo, one metric on three systems": "/trends?check=intranode-p2p&metric=time_value",
    "500 series": "/trends?check=wide",
    "100,000 points": "/trends?check=long",
}
SERVED = ["/", "/search?q=nid001", "/search?q=check", "/systems/system3", "/trends", "/compare?by=system"]
SYSTEMS, CHECKS, VARIANTS, METRICS = 10, 50, 4, 10
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# From the start of navigation to the frame after every plot on the screen has been drawn.
WHEN_DRAWN = """
const waiting = (chart) => !chart.dataset.drawn && chart.getBoundingClientRect().top < innerHeight;
window.drawnAt = new Promise(function check(done) {
    const isDone = document.querySelector("[data-drawn]") && ![...document.querySelectorAll(".chart")].some(waiting);
    requestAnimationFrame(() => (isDone ? done(performance.now()) : check(done)));
});
"""
# Copies the first day's runs and points to each earlier day. Through ingest, ten million would take minutes.
DAYS = "WITH RECURSIVE days(day) AS (SELECT :first UNION ALL SELECT day + 1 FROM days WHERE day < :last) "
BACK_FILL = [
    """INSERT INTO runs (id, key, variant_id, time, received, job_id, status, nodelist, facts)
    SELECT id + day * :runs, randomblob(16), variant_id, datetime(time, -day || ' days') || '.000000', received,
        id + day * :runs, status, nodelist, facts FROM days, runs WHERE id <= :runs""",
    "INSERT INTO run_nodes SELECT node, run_id + day * :runs FROM run_nodes, days WHERE run_id <= :runs",
    """INSERT INTO points SELECT series_id, time - day * 86400, run_id + day * :runs, value + random() % 100 / 1e4, 0
    FROM points, days WHERE run_id <= :runs""",
]


@contextmanager
def site() -> Iterator[tuple[Database, str]]:
    with TemporaryDirectory() as home:
        settings = Settings(home=Path(home), database_url="", public_url="", private=False)
        database, listener = open_database(settings, migrate=True), listen("127.0.0.1", 0)
        server = uvicorn.Server(uvicorn.Config(create_app(settings, Config(), database), log_level="warning"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield database, f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


def warm_median(measure: Callable[..., float], *arguments: object) -> float:
    return median([measure(*arguments) for _ in range(3 + ROUNDS)][3:])


def milliseconds_to_serve(client: httpx2.Client, address: str, clock: Callable[[], float] = perf_counter) -> float:
    start = clock()
    client.get(address).raise_for_status()
    return (clock() - start) * 1000


def milliseconds_to_draw(page: Page, address: str) -> float:
    page.goto(address)
    return float(page.evaluate("drawnAt"))


def processor_milliseconds_to_draw(page: Page, address: str) -> float:
    """Of the server and all the browser's processes together."""

    def used() -> float:
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        return sum(sum(process.cpu_times()[:4]) for process in processes)

    before = used()
    milliseconds_to_draw(page, address)
    return (used() - before) * 1000


def drawing() -> None:
    def run(check: str, hours: int, series: int) -> Run:
        values = [Measurement("time", 1 + n + hours * 7 % 13 / 50, "s", params={"n": str(n)}) for n in range(series)]
        return Run(system="synthetic", check=check, time=today - timedelta(hours=hours), measurements=values)

    today = now()
    runs = [run("wide", 24 * day, 500) for day in range(200)] + [run("long", hour, 1) for hour in range(100_000)]
    with site() as (database, url), sync_playwright() as playwright:
        seed(database)
        for batch in batches(runs):
            with database.writing() as db:
                ingest(db, batch)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS).new_page()
        page.set_viewport_size({"width": 1360, "height": 900})
        page.add_init_script(WHEN_DRAWN)
        for name, path in DRAWN.items():
            drawn = warm_median(milliseconds_to_draw, page, url + path)
            cpu = warm_median(processor_milliseconds_to_draw, page, url + path)
            notes = " ".join(page.locator(".callout, .chart-note").all_inner_texts())
            print(f"{name:36} drawn in {drawn:5.0f} ms, {cpu:5.0f} ms of CPU  {notes}", flush=True)


def growth(sizes: list[int]) -> None:
    first_day = [
        Run(
            system=f"system{number % SYSTEMS}",
            check=f"check{number // SYSTEMS % CHECKS}",
            params={"variant": str(number // SYSTEMS // CHECKS)},
            time=now(),
            nodelist=[f"nid{number:05}"],
            measurements=[Measurement(f"metric{metric}", 1, "s") for metric in range(METRICS)],
        )
        for number in range(SYSTEMS * CHECKS * VARIANTS)
    ]
    series, stored_days = len(first_day) * METRICS, 1
    with site() as (database, url), httpx2.Client(timeout=60) as client:
        with database.writing() as db:
            ingest(db, first_day)
        for size in sorted(sizes):
            with database.writing() as db:
                days = {"first": stored_days, "last": size // series - 1, "runs": len(first_day)}
                for statement in BACK_FILL:
                    db.execute(text(DAYS + statement), days)
                stored_days, points = size // series, db.scalar(text("SELECT count(*) FROM points"))
            print(f"{points:,} points in {series:,} series")
            for path in SERVED:
                wall, cpu = (warm_median(milliseconds_to_serve, client, url + path, clock) for clock in CLOCKS)
                print(f"  {path:24}{wall:6.0f} ms, {cpu:4.0f} ms of CPU", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("subject", choices=["drawing", "growth"])
    parser.add_argument("--points", type=int, nargs="+", default=[1_000_000, 10_000_000])
    arguments = parser.parse_args()
    if arguments.subject == "drawing":
        drawing()
    else:
        growth(arguments.points)


if __name__ == "__main__":
    main()
