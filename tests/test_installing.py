"""Every dependency can be installed without a compiler, on each system that we name."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

PROJECT = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
PLATFORMS = {
    "macOS 14 on Arm": ["macosx_14_0_arm64"],
    "macOS 14 on Intel": ["macosx_14_0_x86_64"],
    "Windows": ["win_amd64"],
    "Linux on Intel": [f"manylinux{kind}_x86_64" for kind in ("_2_28", "_2_27", "2014")],
    "Linux on Arm": [f"manylinux{kind}_aarch64" for kind in ("_2_28", "_2_27", "2014")],
}


def ask_pip(requirements, platforms, folder):
    command = [sys.executable, "-m", "pip", "install", "--dry-run", "--no-deps", "--quiet"]
    command += ["--ignore-installed", "--only-binary=:all:", "--target", str(folder)]
    command += ["--python-version", PROJECT["requires-python"].removeprefix(">=")]
    command += [f"--platform={platform}" for platform in platforms]
    return subprocess.run([*command, *requirements], capture_output=True, text=True)


@pytest.mark.parametrize("system", PLATFORMS)
def test_the_lowest_version_of_every_dependency_has_a_wheel(system, tmp_path):
    lowest = [re.sub(r">=([^,;]+).*", r"==\1", needed) for needed in PROJECT["dependencies"]]
    assert all("==" in pin for pin in lowest), "a dependency has no lower bound"
    answer = ask_pip(lowest, PLATFORMS[system], tmp_path)
    assert answer.returncode == 0, answer.stderr[-1000:]


def test_pip_does_notice_a_missing_wheel(tmp_path):
    answer = ask_pip(["numpy==1.19.5"], PLATFORMS["macOS 14 on Arm"], tmp_path)
    assert "No matching distribution" in answer.stderr
