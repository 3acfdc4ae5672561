"""ReFrame itself, with the log handler that docs/ci.md shows, against a live server."""

import re
import subprocess
import sys
from pathlib import Path

GUIDE = Path(__file__).parents[2] / "docs" / "ci.md"
SITE = """
from reframe.core.settings import site_configuration as builtin

site_configuration["logging"][0]["handlers_perflog"] += builtin["logging"][0]["handlers_perflog"]
partition = {"name": "normal", "scheduler": "local", "launcher": "local", "environs": ["prgenv-gnu_25_11_v1_default"]}
site_configuration["systems"] = [{"name": "alpha", "hostnames": [".*"], "partitions": [partition]}]
site_configuration["environments"] = [{"name": "prgenv-gnu_25_11_v1_default"}]
"""
CHECKS = """
import os

import reframe as rfm
import reframe.utility.sanity as sn
from reframe.core.builtins import xfail


@rfm.simple_test
class Pinned(rfm.RunOnlyRegressionTest):
    mem = parameter(["host", "pinned_host", "crash"])
    valid_systems = valid_prog_environs = ["*"]
    executable = "echo"

    @run_after("init")
    def stand_in(self):
        said = {"host": "time: 0.003", "pinned_host": f"time: {os.environ['PINNED']}", "crash": "nothing"}
        self.executable_opts = [said[self.mem]]
        reference = (0.003, None, 0.15, "s")
        self.reference = {"*": {"time_value": xfail("T-1", reference) if self.mem == "pinned_host" else reference}}

    @sanity_function
    def ran(self):
        return sn.assert_found("time", self.stdout)

    @performance_function("s")
    def time_value(self):
        return sn.extractsingle(r"time: (\\S+)", self.stdout, 1, float)
"""
CRITERION = {"check": "Pinned", "metric": "time_value", "unit": "s", "max": 0.00345}


def test_each_result_is_stored_once_and_an_unexpected_pass_moves_the_ticket(live):
    site = live()
    site.start("serve")
    handler = re.search(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
    (site.folder / "config.py").write_text(handler + SITE)
    (site.folder / "checks.py").write_text(CHECKS)
    site.api("PUT", "/tickets/T-1", {"title": "Slow", "criteria": [CRITERION | {"where": {"mem_type": "pinned_host"}}]})

    def night(pinned):
        command = [Path(sys.executable).parent / "reframe", "-C", "config.py", "-c", "checks.py", "-r"]
        variables = site.env | {"PINNED": pinned, "HOME": str(site.folder), "TZ": "Europe/Zurich"}
        done = subprocess.run([*command, "--report-file", "report.json"], cwd=site.folder, env=variables)
        assert done.returncode == 1  # the crash
        by_httpjson = site.api("GET", "/runs")["items"]
        pushed = site.cli("push", "report.json", "perflogs")
        assert (pushed.returncode, pushed.stdout.count("(0 new")) == (0, 2), pushed.stdout + pushed.stderr
        assert [one["id"] for one in site.api("GET", "/runs")["items"]] == [one["id"] for one in by_httpjson]
        return by_httpjson, site.api("GET", "/tickets/T-1")["verdict"]["state"]

    runs, state = night("0.0157")
    assert state == "broken"
    assert {(one["params"]["mem_type"], one["status"], one["uenv"]) for one in runs} == {
        ("host", "ok", "prgenv-gnu/25.11:v1"),
        ("pinned_host", "ok", "prgenv-gnu/25.11:v1"),
        ("crash", "failed", "prgenv-gnu/25.11:v1"),
    }
    runs, state = night("0.0029")
    assert (len(runs), state) == (6, "possibly_fixed")
