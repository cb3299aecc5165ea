PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: run test test-spark lint bench docs

run: $(VENV)/.runtime
	$(BIN)/dbt build
	$(BIN)/cutline report .

test: lint
	$(BIN)/pytest -n 2 --dist loadfile

test-spark: $(VENV)/.spark
	$(BIN)/pytest -m spark

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/sqlfluff lint models tests/data

bench: $(VENV)/.dev
	PYTHONPATH=python $(BIN)/python -m benchmarks $(ARGS)

docs: $(VENV)/.dev
	$(BIN)/python tests/python/project/reference_pages.py

$(VENV)/.runtime: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

$(VENV)/.dev: $(VENV)/.runtime
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

$(VENV)/.spark: $(VENV)/.dev
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[spark]'
	touch $@
