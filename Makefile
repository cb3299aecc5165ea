# dbt-core 1.11 runs on Python 3.11 to 3.13.
FITS := import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))
PYTHON ?= $(shell for each in python3 python3.13 python3.12 python3.11; do \
	$$each -c '$(FITS)' 2>/dev/null && echo $$each && break; done)
VENV := .venv
BIN := $(VENV)/bin

.PHONY: run test test-spark test-encoders lint bench docs

run: $(VENV)/.runtime
	$(BIN)/dbt build
	$(BIN)/cutline report .

test: lint
	$(BIN)/pytest -n 2 --dist loadfile

test-spark: $(VENV)/.spark
	$(BIN)/pytest -m spark

test-encoders: $(VENV)/.encoders
	$(BIN)/pytest -m encoders

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/sqlfluff lint models tests/data

bench: $(VENV)/.spark $(VENV)/.encoders
	PYTHONPATH=python $(BIN)/python -m benchmarks $(ARGS)

docs: $(VENV)/.dev
	$(BIN)/python tests/python/project/reference_pages.py

$(VENV)/.runtime: pyproject.toml constraints.txt
	$(or $(PYTHON),$(error Install Python 3.11 to 3.13, or name one: make run PYTHON=...)) -m venv $(VENV)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

$(VENV)/.dev: $(VENV)/.runtime
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

$(VENV)/.spark $(VENV)/.encoders: $(VENV)/.%: $(VENV)/.dev
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[$*]'
	touch $@
