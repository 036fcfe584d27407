PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed
TOO_OLD := This needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.13

.PHONY: run test lint bench soak pictures

run: $(READY)
	$(BIN)/tree-explorer

test: $(READY)-test
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: $(READY)-test $(READY)-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)-test
	$(BIN)/python -m benchmarks.trees
	$(BIN)/python -m benchmarks.other_trees
	$(BIN)/python -m benchmarks.ensembles
	$(BIN)/python -m benchmarks.ensembles fresh
	$(BIN)/python -m benchmarks.growth
	$(BIN)/python -m benchmarks.pruning
	$(BIN)/python -m benchmarks.reading
	$(BIN)/python -m benchmarks.pages
	$(BIN)/python -m benchmarks.start
	$(BIN)/python -m benchmarks.load

soak: $(READY)-test
	$(BIN)/python -m benchmarks.soak

pictures: $(READY)-test
	$(BIN)/python -m benchmarks.pictures

# Check first: a .venv made by an old Python would keep that Python on the next try.
$(READY): pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "$(TOO_OLD)")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --editable .
	touch $@

$(READY)-%: $(READY)
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
