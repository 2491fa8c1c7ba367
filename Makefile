PYTHON ?= python3
BIN := .venv/bin

ifneq ($(wildcard ../shared/data),)
export PUBLIUS_DATA ?= $(abspath ../shared/data)
endif

# A file's tests share costly fixtures, so each file goes to one process. The processes already
# fill the cores, which leaves none for BLAS's threads.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadfile

.PHONY: run classroom test test-browser lint

run: .venv/run-ready
	$(BIN)/publius $(OPTIONS)

classroom: .venv/run-ready
	$(BIN)/publius --server.address 0.0.0.0 $(OPTIONS)

test: .venv/test-ready
	$(PYTEST) $(OPTIONS)

test-browser: .venv/test-ready
	$(PYTEST) tests/browser --ignore tests/browser/test_journey.py $(OPTIONS)

lint: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Publius needs Python 3.11 or later. Try: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/run-ready: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/test-ready: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/run-ready
