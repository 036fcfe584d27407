PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed

.PHONY: run test lint bench

run: $(READY)
	$(BIN)/tree-explorer

test: $(READY)-test
	$(BIN)/python -m pytest

lint: $(READY)-test $(READY)-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)-test
	$(BIN)/python -m benchmarks.trees
	$(BIN)/python -m benchmarks.ensembles
	$(BIN)/python -m benchmarks.pruning
	$(BIN)/python -m benchmarks.reading
	$(BIN)/python -m benchmarks.pages

$(READY): pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(READY)-%: $(READY)
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
