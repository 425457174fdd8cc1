# Needs only Python 3.11 or later, and make. Each target installs what it needs into .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test reports

# The flawed draft must give findings (exit 1), and the sample must give none.
run: .venv/.installed
	$(BIN)/hollowlint check examples/draft; test $$? -eq 1
	$(BIN)/hollowlint check manuscript
	$(BIN)/hollowlint build manuscript --out reports

# Refreshes the sample's generated chapter and the committed pages, after a change to either the sample or the code.
reports: .venv/.installed
	$(BIN)/hollowlint build manuscript --out reports --update

test: .venv/.installed-dev
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	$(BIN)/python -m compileall -q hollowlint
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@ .venv/.installed
