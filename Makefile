PYTHON ?= python3
BIN := .venv/bin
PLUGINS := $(dir $(wildcard plugins/*/pyproject.toml))
PROJECTS := pyproject.toml $(wildcard plugins/*/pyproject.toml)
READY := .venv/.ready

.PHONY: demo test lint installs survival setup lock wheels generate

demo: setup ## Turn the example screen into out/demo.png
	rm -f out/demo.design
	$(BIN)/opencore render out/demo.design contrib/examples/dashboard.jsx --png out/demo.png

test: setup ## Run the tests
	$(BIN)/pytest -n auto -q --ignore tests/installs $(PYTEST_FLAGS)

lint: setup ## Check style, types and the import rules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

installs: setup ## Install the packages into clean environments, and test them there
	$(BIN)/pytest -n auto -q tests/installs

survival: setup ## Run the fault and fuzz tests twenty times as long
	SURVIVAL_FACTOR=20 FUZZ_SEEDS=200 $(BIN)/pytest -n auto -q tests/survival tests/opencore/test_random_edits.py

setup: $(READY)

$(READY): requirements-dev.lock $(PROJECTS)
	$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'OpenCore needs Python 3.11 or later: make PYTHON=...')"
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint requirements-dev.lock uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode -r requirements-dev.lock
	$(BIN)/uv pip install --quiet --python $(BIN)/python --no-deps --no-build-isolation -e . $(addprefix -e ,$(PLUGINS))
	$(BIN)/python -m compileall -q opencore plugins
	$(BIN)/python scripts/system_libraries.py
	touch $@

lock: ## Pin new dependencies. To move a pin, delete its line first
	printf '%s\n' . $(addprefix ./,$(PLUGINS)) \
		| $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate --constraint requirements-dev.lock - requirements-dev.in \
		| grep -v -e '^\.' -e '^opencore' > requirements-dev.new
	mv requirements-dev.new requirements-dev.lock

generate: setup ## Rewrite the files that follow from the code
	$(BIN)/python -m scripts.generate

wheels: setup ## Build every wheel into dist/
	$(BIN)/python scripts/build_wheels.py dist
