"""Runs a built-in check as a job does: its files alone in a folder, and its output through the parser."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import reproducers
from app.formats.registry import read_results
from reproducers.catalog import BUILT_IN

HERE = Path(__file__).parent
PROGRAMS = Path(reproducers.__file__).parent / "programs"
MPIEXEC = Path(sys.executable).parent / "mpiexec.gforker"
H100_OUTPUTS = {path.stem: path.read_text() for path in sorted(HERE.glob("h100/*.txt"))}
EXIT_CODES = {"ok": 0, "skipped": 0, "failed": 1, "error": 2}


def start(folder, check, params, ranks=None, fault=None, gpus=None, **variables):
    """`gpus` is a number of pretend GPUs. Without it, even a machine that has CuPy shows none."""
    reproducer = BUILT_IN[check]
    for name in (reproducer.program, *reproducer.shared_files):
        shutil.copy(PROGRAMS.parent / name, folder)
    env = {"PATH": os.environ["PATH"], "UCX_TLS": "self,sm", "OPENBLAS_NUM_THREADS": "1", "CUDA_VISIBLE_DEVICES": ""}
    if gpus is not None:
        env |= {"PYTHONPATH": str(HERE / "pretend_gpu"), "PRETEND_GPUS": str(gpus)}
    command = [
        *([MPIEXEC, "-n", str(ranks)] if ranks else []),
        sys.executable,
        *([HERE / "with_fault.py", fault] if fault else []),
        Path(reproducer.program).name,
        *(f"--{name.replace('_', '-')}={value}" for name, value in params.items()),
    ]
    return subprocess.run(command, cwd=folder, env=env | variables, capture_output=True, text=True, timeout=300)


def run_check(folder, check, params, **options):
    process = start(folder, check, params, **options)
    assert process.stdout.count("REPROWATCH ") == 1, process.stdout + process.stderr
    assert process.stdout.splitlines()[-1].startswith("REPROWATCH ")
    [run] = read_results(process.stdout, None).runs
    assert run.check == check
    assert process.returncode == EXIT_CODES[run.status], process.stderr
    assert bool(run.reason) == (run.status != "ok")
    described = {(metric.name, metric.unit, metric.better) for metric in BUILT_IN[check].metrics}
    assert {(one.metric, one.unit, one.better) for one in run.measurements} <= described
    return run


def values(run, metric, *params):
    """The metric's values, by the values of the given measurement params."""
    found = [one for one in run.measurements if one.metric == metric]
    return {" ".join(one.params[name] for name in params): one.value for one in found}
