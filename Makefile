PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: run test lint

run: .venv/run.installed
	@exec $(BIN)/python manage.py serve

test: .venv/test.installed
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/lint.installed node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	npm run --silent lint

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make run PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run.installed: EXTRAS =
.venv/test.installed: EXTRAS = [test]
.venv/lint.installed: EXTRAS = [test,lint]
.venv/%.installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv; the first time takes a minute."
	@$(INSTALL) '.$(EXTRAS)'
	@touch $@

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	@touch $@
