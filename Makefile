# Each target sets up all that it needs, given Python 3.11 to 3.13.
PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
FRAMEWORKS := $(CURDIR)/.venv-frameworks
export PATH := $(BIN):$(CURDIR)/.tools/bin:$(PATH)

.PHONY: demo test lint

demo: .venv/.installed
	$(BIN)/ragcheck run

test: lint $(FRAMEWORKS)/.installed
	RAGCHECK_FRAMEWORKS_PYTHON=$(FRAMEWORKS)/bin/python $(BIN)/pytest -q -n 2 --dist loadgroup $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv

.venv/.installed: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable '.[dev]'
	touch $@

# LangChain, LlamaIndex and Haystack get an environment of their own, as a user's pipeline has.
$(FRAMEWORKS)/.installed: tests/pipeline/frameworks/requirements.txt | $(BIN)/uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(FRAMEWORKS)
	$(BIN)/uv pip install --quiet --python $(FRAMEWORKS)/bin/python --requirement $<
	touch $@
