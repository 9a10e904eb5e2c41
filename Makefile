PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
INSTALLED := .venv/.installed
# The tests start many Python processes, and each would compile everything again.
unexport PYTHONDONTWRITEBYTECODE
export PATH := $(BIN):$(PATH)

.PHONY: install demo test test-install lint generate bench chaos e2e

install: $(INSTALLED)

# The link makes the checkout importable as the collection, with edits live.
$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Smalt needs Python 3.11 or later: make PYTHON=python3.12 ...")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[sandbox,dev]'
	namespace="$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/ansible_collections/smalt" \
		&& mkdir -p "$$namespace" && ln -sfn "$(CURDIR)" "$$namespace/openstack"
	touch $@

demo: install
	@$(BIN)/smalt demo

test: install
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

test-install: install
	$(BIN)/pytest -m installation tests/integration/workstation

chaos: install
	$(BIN)/pytest --chaos --numprocesses 2 --dist loadfile --no-loadscope-reorder tests/integration/chaos

bench: install
	$(BIN)/python -m tests.bench $(BENCH_FLAGS)

e2e: install
	PYTHONPATH=e2e $(BIN)/python -m smalt_e2e $(E2E_FLAGS)

generate: install
	$(BIN)/python scripts/generate.py

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p ansible_collections.smalt.openstack.plugins -p smalt -p smalt_sandbox
	$(BIN)/mypy scripts e2e/smalt_e2e
	$(BIN)/python scripts/generate.py --check
	$(BIN)/lint-imports
	$(BIN)/ansible-lint
