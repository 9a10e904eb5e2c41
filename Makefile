PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
INSTALLED := .venv/.installed
# The tests start many Python processes, and each would compile everything again.
unexport PYTHONDONTWRITEBYTECODE
export PATH := $(BIN):$(PATH)

.PHONY: install demo test test-install test-cores lint generate bench chaos e2e real

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Smalt needs Python 3.11 or later: make PYTHON=python3.12 ...")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[sandbox,dev]'
	scripts/link_collection.sh .venv
	touch $@

demo: install
	@$(BIN)/smalt demo

# A worker often waits for a controller, so three fill two cores.
test: install
	$(BIN)/pytest --numprocesses 3 --dist loadgroup --no-loadscope-reorder

test-install: install
	$(BIN)/pytest -m installation tests/integration/workstation

# Warm and stock passes on both ends of the supported ansible-core releases. The newest needs a newer Python.
NEWEST_PYTHON ?= python3.13
test-cores: install
	scripts/test_core.sh $(PYTHON) 2.19.1
	scripts/test_core.sh $(NEWEST_PYTHON) 2.22.0

chaos: install
	$(BIN)/pytest --chaos --numprocesses 3 --dist loadfile --no-loadscope-reorder tests/integration/chaos \
		tests/integration/operator/test_faults.py tests/integration/controlplane/test_upgrade.py

real: install
	@$(BIN)/python -m smalt_sandbox.real
	$(BIN)/pytest --real tests/contract tests/real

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
	$(BIN)/python scripts/check_collection.py
	$(BIN)/lint-imports
	$(BIN)/ansible-lint
