"""The data folder, and where each thing lives in it."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import platformdirs

from hoopcast.settings import Settings, read_settings
from model.errors import UserError
from model.leagues import BUILT_IN, League, built_in


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def from_environment(cls) -> "Home":
        chosen = os.environ.get("HOOPCAST_HOME") or platformdirs.user_data_dir("hoopcast")
        return cls(Path(chosen).expanduser().absolute())

    @property
    def database(self) -> Path:
        return self.path / "results.sqlite"

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self.path / "hoopcast.toml")

    def league(self, key: str) -> League:
        if key not in BUILT_IN:
            raise UserError(f"There is no league {key!r}. Choose from {', '.join(BUILT_IN)}.")
        return built_in(key)

    @property
    def leagues(self) -> list[League]:
        """The leagues that the operator follows."""
        return [self.league(key) for key in self.settings.leagues or BUILT_IN]
