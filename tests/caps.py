"""Runs a fuzzer in a process of its own, under a cap on time and memory."""

import subprocess
import sys
from pathlib import Path

import pytest

needs_caps = pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")

# openpyxl imports NumPy, which would reserve memory for a thread on every core.
_CAPS = """import os, resource
os.environ["OPENBLAS_NUM_THREADS"] = "1"
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
"""


def run_capped(code, *flags):
    """What the code prints. Fails if it raises, or needs over 1 GB or a minute of CPU."""
    command = [sys.executable, *flags, "-c", _CAPS + code]
    run = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
    return run.stdout.decode()
