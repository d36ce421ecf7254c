# Each target sets up what it needs in $(VENV), at the versions in requirements.lock.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
# Further options for the target's command, as in `make reproduce ARGS="--jobs 1"`.
ARGS ?=

.PHONY: demo test lint reproduce reproduce-paper1 reproduce-paper2 verify reference lock \
	check-installs check-lowest bench bench-quality bench-scale

demo: $(VENV)/has-core
	$(BIN)/flexdoc run demo $(ARGS)

test: $(VENV)/has-test
	$(BIN)/pytest --numprocesses auto --dist loadfile $(ARGS)

lint: $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

reproduce: $(VENV)/has-core
	$(BIN)/flexdoc reproduce $(ARGS)

reproduce-paper1 reproduce-paper2: reproduce-paper%: $(VENV)/has-core
	$(BIN)/flexdoc reproduce --paper $* $(ARGS)

verify: $(VENV)/has-core
	$(BIN)/flexdoc verify $(ARGS)

# Accept the present results as results/reference/, and refresh the tables in the docs.
reference: reproduce
	$(BIN)/python -m benchmarks.reference

check-installs check-lowest: check-%: $(VENV)/has-lint
	PATH="$(abspath $(BIN)):$$PATH" bash .ci/$*

bench: $(VENV)/has-bench
	$(BIN)/python -m benchmarks.speed $(ARGS)

bench-quality bench-scale: bench-%: $(VENV)/has-bench
	$(BIN)/python -m benchmarks.$* $(ARGS)

lock: $(VENV)/has-lint
	$(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-annotate \
		--extra test --extra lint --custom-compile-command "make lock" -o requirements.lock $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-%: pyproject.toml requirements.lock | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint requirements.lock \
		--editable ".$(if $(filter core,$*),,[$*])"
	touch $@
