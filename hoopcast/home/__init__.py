"""The data folder, and where each thing lives in it."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import platformdirs

from hoopcast.home.settings import Settings, read_settings
from hoopcast.model.errors import UserError
from hoopcast.model.leagues import BUILT_IN, League, built_in, parse_league


@dataclass(frozen=True)
class Home:
    """The data folder, with the paths, settings and leagues in it."""

    path: Path

    @classmethod
    def from_environment(cls) -> "Home":
        chosen = os.environ.get("HOOPCAST_HOME") or platformdirs.user_data_dir("hoopcast")
        return cls(Path(chosen).expanduser().absolute())

    @property
    def database(self) -> Path:
        return self.path / "results.sqlite"

    @property
    def status_file(self) -> Path:
        return self.path / "status.json"

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self.path / "hoopcast.toml")

    @property
    def site_folder(self) -> Path:
        """Relative to the working folder, unless the settings give a whole path."""
        if self.is_demo:  # Made-up games must never replace a real site.
            return self.path / "site"
        return Path(self.settings.site.folder).expanduser()

    @property
    def is_demo(self) -> bool:
        """Whether this folder's games are made up."""
        return (self.path / "SIMULATED").exists()

    def mark_as_demo(self) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        (self.path / "SIMULATED").write_text(
            "The games here are made up. Delete the folder at will.\n"
        )

    @property
    def own_leagues(self) -> dict[str, Path]:
        """The files of the leagues that the operator has added, by key."""
        return {path.stem: path for path in sorted(self.path.glob("leagues/*.toml"))}

    @property
    def league_keys(self) -> list[str]:
        """The leagues that the operator follows."""
        return self.settings.leagues or list(dict.fromkeys([*BUILT_IN, *self.own_leagues]))

    @property
    def leagues(self) -> list[League]:
        return [self.league(key) for key in self.league_keys]

    def check_settings(self) -> None:
        """Raise `UserError` for a mistake in the settings or in a league that they name."""
        for key in filter(None, [*self.league_keys, self.settings.default_league]):
            self.league(key)

    def league(self, key: str) -> League:
        """Load a league's rules.

        An operator's file with a built-in league's key replaces that one.
        """
        if path := self.own_leagues.get(key):
            return parse_league(key, path.read_bytes())
        if key not in BUILT_IN:
            known = ", ".join([*BUILT_IN, *self.own_leagues])
            raise UserError(f"There is no league {key!r}. Choose from {known}.")
        return built_in(key)
