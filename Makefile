# `make run` and `make test` need only Python 3.11 or later, and set up .venv themselves.

PYTHON ?= python3
UV ?= uv
BIN := .venv/bin
SOURCE := hintsite capabilities preferences metrics benchmarks client/hintsite_client manage.py
PIN := $(UV) pip compile --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make pin"

.PHONY: run demo test check benchmark pin

run: .venv/installed
	@$(BIN)/python manage.py serve $(ARGS)

demo: .venv/installed
	@$(BIN)/python manage.py demo $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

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
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Hintsite needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@echo "Installing the dependencies in .venv"
	@$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	@$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@
