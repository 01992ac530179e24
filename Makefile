# Every target does its own set-up, in a private virtual environment.
# To choose the interpreter: make demo PYTHON=/path/to/python3.13
# To run only some benchmarks: make bench ROWS="start report"

VENV := .venv
BIN := $(VENV)/bin
MAIN_JOB := build --pot 60,100 --bet 1/3,1/2,2/3,pot,2x --equity 0%..40%:5% --fold 35%,50%

# macOS does not search Homebrew's libraries, and drops an exported DYLD_ setting at each shell.
ifeq ($(shell uname -s),Darwin)
WITH_LIBRARIES := DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib:/usr/local/lib:/usr/lib
endif

.PHONY: demo test quick lint bench samples docs installs windows
.NOTPARALLEL:

demo: $(VENV)/installed
	$(BIN)/foldsheet $(MAIN_JOB)
	$(BIN)/foldsheet build templates/studies/river.toml --format pdf

test: $(VENV)/with-test
	$(WITH_LIBRARIES) $(BIN)/pytest -n 2 --dist loadfile

quick: $(VENV)/with-test
	$(WITH_LIBRARIES) $(BIN)/pytest -n 2 --dist loadfile -m "not libreoffice and not browser"

lint: $(VENV)/with-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/with-test $(VENV)/with-bench
	$(WITH_LIBRARIES) $(BIN)/python -m scripts.benchmarks $(ROWS)

samples: $(VENV)/with-test
	$(WITH_LIBRARIES) $(BIN)/python -m scripts.gallery

docs: $(VENV)/with-test
	$(BIN)/python -m scripts.generate_docs

installs: $(VENV)/with-lint
	bash .ci/check-wheels.sh $(BIN)/uv
	bash .ci/check-installs.sh $(BIN)/python $(MAIN_JOB)

windows:
	bash .ci/windows.sh

$(BIN)/pip:
	@PYTHON="$(PYTHON)" bash .ci/set-up.sh $(VENV)

# An empty file records that foldsheet, or one of its extras, is installed.
$(VENV)/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/with-%: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@
