PYTHON ?= python3
BIN = .venv/bin
# pip installs uv, and uv installs the rest many times faster than pip would.
INSTALL = $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --constraint constraints.txt

.PHONY: demo run test lint replay

demo: .venv/installed
	$(BIN)/hoopcast demo

run: .venv/installed
	$(BIN)/hoopcast run

test: .venv/installed-dev
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n auto --dist loadfile

replay: .venv/installed-dev
	HOOPCAST_FULL_REPLAY=1 $(BIN)/pytest -s -k "$(ONLY)" tests/hoopcast/test_replay.py tests/hoopcast/service/test_game_night.py

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/uv
	@echo "Installing Hoopcast into .venv" >&2
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --editable ".[dev]"
	@touch $@
