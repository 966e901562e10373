PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest -n 2 --dist loadfile
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate

.PHONY: run test test-slow test-all lint bench spec sdk-python sdk-typescript lock

run: $(VENV)/run.stamp
	@exec $(BIN)/greed serve $(ARGS)

test: $(VENV)/dev.stamp
	$(PYTEST) -m "not slow" $(ARGS)
	@echo "The slow tests were left out: make test-slow runs them, and make test-all everything."

test-slow: $(VENV)/dev.stamp
	$(PYTEST) -m slow $(ARGS)

test-all: $(VENV)/dev.stamp
	$(PYTEST) $(ARGS)

lint: $(VENV)/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

spec: $(VENV)/run.stamp
	$(BIN)/python openapi/write_spec.py

# The generator formats its output with the ruff that it finds on PATH.
sdk-python: $(VENV)/dev.stamp
	@mkdir -p build
	PATH="$(abspath $(BIN)):$$PATH" openapi-python-client generate --path openapi/openapi.json \
		--output-path build/sdk-python --overwrite --fail-on-warning

# openapi-typescript has no option to fail on a warning, so anything on its stderr fails here.
sdk-typescript: node_modules/.package-lock.json
	warnings=$$(node_modules/.bin/openapi-typescript openapi/openapi.json \
		--output build/sdk-typescript/greed.d.ts 2>&1 >/dev/null) && test -z "$$warnings" \
		|| { echo "$$warnings" >&2; exit 1; }

node_modules/.package-lock.json: package-lock.json
	npm ci

bench: $(VENV)/dev.stamp
	$(BIN)/python -m benchmarks $(ARGS)

lock: $(VENV)/dev.stamp
	$(LOCK) pyproject.toml --extra solve --group dev -o requirements/dev.txt $(ARGS)
	$(LOCK) pyproject.toml -c requirements/dev.txt -o requirements/run.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Greed needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

# Wheels only, so that a dependency which needs a compiler fails for us before it does for a newcomer.
$(VENV)/%.stamp: requirements/%.txt pyproject.toml | $(BIN)/pip
	$(INSTALL) --only-binary :all: -r $<
	$(INSTALL) --no-deps -e .
	@touch $@
