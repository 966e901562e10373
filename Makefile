PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest --dist loadfile
QUICK_JVM := -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
RESOLVE := $(BIN)/uv pip compile --quiet
LOCK := $(RESOLVE) pyproject.toml --universal --python-version 3.11 --no-header --no-annotate
PYTHONS := 3.11 3.12 3.13 3.14 3.15
PLATFORMS := x86_64-manylinux_2_28 aarch64-manylinux_2_28 x86_64-apple-darwin aarch64-apple-darwin

.PHONY: run lint bench spec lock check-wheels
.PHONY: test test-redis test-processes test-browser test-toolchain test-slow test-all
.PHONY: sdk-python sdk-typescript sdk-go sdk-java sdk-kotlin sdk-csharp

run: $(VENV)/run.stamp
	@exec $(BIN)/greed serve $(ARGS)

# The next five targets divide the tests by what they need. Each test is in exactly one of them.
test: $(VENV)/test.stamp
	$(PYTEST) -n logical --maxprocesses 4 -m "not (redis or processes or browser or toolchain)" $(ARGS)
	@echo "These are the tests that need nothing but Python. To run every test: make test-all"

test-redis: $(VENV)/test.stamp
	$(PYTEST) -n 3 -m "redis and not (processes or browser or toolchain)" $(ARGS)

test-processes: $(VENV)/test.stamp
	$(PYTEST) -n 3 -m "processes and not (browser or toolchain)" $(ARGS)

test-browser: $(VENV)/dev.stamp
	$(PYTEST) -n 3 -m "browser and not toolchain" $(ARGS)

test-toolchain: $(VENV)/dev.stamp
	$(PYTEST) -n 3 -m toolchain $(ARGS)

# Everything that `make test` leaves out.
test-slow: $(VENV)/dev.stamp
	$(PYTEST) -n 3 -m "redis or processes or browser or toolchain" $(ARGS)

test-all: $(VENV)/dev.stamp
	$(PYTEST) -n 3 $(ARGS)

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

# The output is removed first, so that nothing stale is compiled.
generate-%: $(VENV)/dev.stamp
	rm -rf build/sdk-$*
	JDK_JAVA_OPTIONS="$(QUICK_JVM) -Dlog.level=warn" $(BIN)/openapi-generator-cli generate \
		-i openapi/openapi.json -c openapi/generators/$*.yaml -o build/sdk-$* \
		--global-property apiTests=false,modelTests=false

sdk-go: generate-go
	go build -C openapi/examples/go -o $(abspath build/play-go)

# The generator's own jar has the Jackson that its output needs. With Maven, use the generated pom.
JAVA_LIBS ?= $(wildcard $(VENV)/lib/*/site-packages/openapi_generator_cli/*.jar) \
	/usr/share/java/geronimo-annotation-1.3-spec.jar

sdk-java: generate-java
	mkdir build/sdk-java/lib && cp $(JAVA_LIBS) build/sdk-java/lib
	javac $(addprefix -J,$(QUICK_JVM)) -proc:none -encoding UTF-8 -cp 'build/sdk-java/lib/*' \
		-d build/sdk-java/classes $$(find build/sdk-java/src/main openapi/examples/java -name '*.java')

sdk-kotlin: sdk-java
	kotlinc $(addprefix -J,$(QUICK_JVM)) openapi/examples/kotlin -include-runtime \
		-cp $$(printf %s: build/sdk-java/lib/*)build/sdk-java/classes -d build/play-kotlin.jar

sdk-csharp: generate-csharp
	dotnet build openapi/examples/csharp --artifacts-path build/sdk-csharp/artifacts \
		--output build/play-csharp --disable-build-servers

node_modules/.package-lock.json: package-lock.json
	npm ci

bench: $(VENV)/dev.stamp
	$(BIN)/python -m benchmarks $(ARGS)

lock: $(VENV)/dev.stamp
	$(LOCK) --extra solve --group dev -o requirements/dev.txt $(ARGS)
	$(LOCK) --group test -c requirements/dev.txt -o requirements/test.txt
	$(LOCK) -c requirements/dev.txt -o requirements/run.txt
	@$(MAKE) --no-print-directory --old-file $(VENV)/dev.stamp check-wheels

# Fails if a locked package has no wheel for a supported machine. dev.txt contains the other locks.
check-wheels: $(VENV)/dev.stamp
	@for platform in $(PLATFORMS); do for python in $(PYTHONS); do \
		echo "Checking the wheels for Python $$python on $$platform"; \
		$(RESOLVE) requirements/dev.txt --only-binary :all: \
			--python-platform $$platform --python-version $$python >/dev/null || exit 1; \
	done; done

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Greed needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

# Wheels only, so that a dependency which needs a compiler fails for us before it does for a newcomer.
$(VENV)/%.stamp: requirements/%.txt pyproject.toml | $(BIN)/pip
	$(INSTALL) --only-binary :all: -r $<
	$(INSTALL) --no-deps -e .
	@touch $@
