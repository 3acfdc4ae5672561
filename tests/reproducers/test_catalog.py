"""The programs stand alone, so their arguments are written twice. These tests keep the two equal."""

import re

import pytest

from reproducers.catalog import BUILT_IN
from tests.reproducers.running import run_check, start

every_check = pytest.mark.parametrize("check", BUILT_IN.values(), ids=BUILT_IN)


def defaults(check):
    return {param.name: param.default for param in check.params if param.default is not None}


@every_check
def test_a_program_started_without_arguments_records_the_catalogs_defaults(tmp_path, check):
    assert run_check(tmp_path, check.name, {}).params == defaults(check)


@every_check
def test_a_program_takes_exactly_the_catalogs_params_and_choices(tmp_path, check):
    usage = start(tmp_path, check.name, {"no_such": 1}).stderr
    taken = {flag.replace("-", "_"): shown for flag, shown in re.findall(r"\[--(\S+) (\S+?)]", usage)}
    assert list(taken) == [param.name for param in check.params]
    for param in check.params:
        if param.choices:
            assert taken[param.name] == "{" + ",".join(param.choices) + "}"


@every_check
def test_a_program_has_the_catalogs_bounds(tmp_path, check):
    for param in check.params:
        if param.kind == "integer":
            for value in (param.minimum, param.maximum):
                assert run_check(tmp_path, check.name, {param.name: value}).params[param.name] == str(value)
            for value in (param.minimum - 1, param.maximum + 1):
                assert str(value) in start(tmp_path, check.name, {param.name: value}).stderr.splitlines()[-1]


def test_a_long_burn_gets_a_longer_time_limit():
    burn = BUILT_IN["gpu-burn"]
    assert burn.resources(defaults(burn) | {"duration": "3599"}).minutes > 62
