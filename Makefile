# `make run` and `make test` need only Python 3.11 to 3.14, and set up .venv themselves.

PYTHON ?= python3
UV ?= uv
SUPPORTED := Hintsite needs Python 3.11 to 3.14 on Linux with glibc (not Alpine) or macOS 14 or later; on an Intel Mac, up to 3.13.
BIN := .venv/bin
SOURCE := hintsite capabilities preferences metrics benchmarks training client/hintsite_client examples manage.py
PIN := $(UV) pip compile --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make pin"

.PHONY: run demo test test-system check benchmark pin

run: .venv/installed
	@$(BIN)/python manage.py serve $(ARGS)

demo: .venv/installed
	@$(BIN)/python manage.py demo $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 tests/unit tests/integration $(ARGS)
	@echo "That leaves out the slower system tests. 'make test-system' runs them, and .ci/run runs everything."

# These often wait, so even two cores keep three processes going.
test-system: .venv/installed-dev
	$(BIN)/pytest --numprocesses 3 tests/system $(ARGS)

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy $(SOURCE)
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

benchmark: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

pin:
	$(PIN) requirements.in --output-file requirements.txt
	$(PIN) requirements-dev.in --output-file requirements-dev.txt

.venv/installed: requirements.txt
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 15) or sys.exit("$(SUPPORTED) Name another: make PYTHON=python3.13")'
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@echo "Installing the dependencies in .venv"
	@$(BIN)/pip install --quiet --disable-pip-version-check --only-binary :all: -r requirements.txt \
		|| { echo "$(SUPPORTED) To try another Python, remove .venv first." >&2; exit 1; }
	@touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	@$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@
