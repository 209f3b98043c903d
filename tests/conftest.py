"""Fixtures for every test. The pytest settings block every address but loopback."""

import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from hoopcast.cli import Commands
from hoopcast.home import Home

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Under `.ci/run`, which provides everything, a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("HOOPCAST_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped where nothing may be: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def shared():
    """The folder of real seasons, which is not part of the project."""
    if not SHARED_DATA.is_dir():
        pytest.skip("NOT TESTED: needs the real seasons in ../shared/data")
    return SHARED_DATA


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder and working folder, so that no test touches the user's own."""
    monkeypatch.setenv("HOOPCAST_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.chdir(tmp_path)
    return Home(tmp_path / "home")


@pytest.fixture
def hoopcast():
    """Run the command line in this process: `hoopcast("odds", "Yale", "Harvard").stdout`."""

    def run(*arguments):
        return CliRunner().invoke(Commands(), list(map(str, arguments)), catch_exceptions=False)

    return run
