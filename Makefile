PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
PYTEST := $(BIN)/python -m pytest --numprocesses auto --dist loadfile --no-loadscope-reorder
SLOW_TESTS := tests/system tests/browser tests/releases tests/bots/league

.PHONY: run test test-slow lint wheels pictures messages

run: .venv/run.installed
	@exec $(BIN)/python manage.py serve

test: .venv/test.installed
	$(PYTEST) $(addprefix --ignore=,$(SLOW_TESTS)) $(ARGS)

test-slow: .venv/test.installed
	$(PYTEST) $(SLOW_TESTS) $(ARGS)

lint: .venv/lint.installed node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	npm run --silent lint

wheels: .venv/test.installed
	$(BIN)/python -m pytest tests/packaging/check_wheels.py

pictures: .venv/test.installed
	$(BIN)/python -m tests.render_pictures

messages: .venv/run.installed
	$(BIN)/python manage.py makemessages --all
	$(BIN)/python manage.py makemessages --all --domain djangojs
	$(BIN)/python manage.py compilemessages --ignore .venv --ignore node_modules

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
