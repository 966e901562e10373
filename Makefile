PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest -n 3 --dist loadfile
QUICK_JVM := -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate

.PHONY: run test test-slow test-all lint bench spec sdk-python sdk-typescript lock
.PHONY: sdk-go sdk-java sdk-kotlin sdk-csharp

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
