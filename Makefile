# Each target sets up what it needs in .venv, from the pins in envs/.

PYTHON ?= python3
BIN := .venv/bin
# By absolute path, so that it holds after a `cd`.
WITH_VENV := PATH="$(CURDIR)/$(BIN):$$PATH"
PIP := $(BIN)/python -m pip install --quiet --no-deps

.PHONY: example install lint test test-quick test-real slurm gridengine benchmark manual advice pins

example: install  ## The whole workflow on made-up data, offline
	mkdir -p example-run
	cd example-run && $(WITH_VENV) semgauge run --example --cores all
	@echo "Open example-run/results/report.html"

install: .venv/runtime.stamp

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	$(WITH_VENV) snakemake --lint

test: lint  ## Linters, and every test that needs no real data
	$(WITH_VENV) pytest tests/unit tests/dag --numprocesses 2 --dist loadgroup

test-quick: .venv/dev.stamp  ## Without the tests that run the workflow
	$(WITH_VENV) pytest tests/unit

test-real: .venv/dev.stamp  ## The default run and the reference values; skips without the data
	$(WITH_VENV) pytest tests/real

slurm: install  ## The example through a private one-node Slurm; needs root
	$(WITH_VENV) tests/slurm/run.sh

gridengine: install  ## Part of it through a private Grid Engine, with a killed job; needs root
	$(WITH_VENV) tests/gridengine/run.sh

benchmark: install .venv-peers/stamp  ## Each stage beside its peer; STAGES="pairs meta" picks some
	$(WITH_VENV) python -m benchmarks $(STAGES)

manual: install  ## Rewrite what comes from the declarations: docs/options.md, and parts of other files
	$(BIN)/python docs/generate.py

EVIDENCE := snakemake evidence --cores all
GROUNDS := workflow/semgauge/metric_tests/advice/grounds.tsv

advice: .venv/dev.stamp  ## Run the evidence on all its sets, ship its table, and reword the advice
	$(WITH_VENV) $(EVIDENCE)
	{ echo '# results/evidence/advice.tsv, from `$(EVIDENCE)` with the default settings'; \
		cat results/evidence/advice.tsv; } > $(GROUNDS)
	$(MAKE) manual

COMPILE := uv pip compile pyproject.toml --universal --python-version 3.11 --no-header --no-annotate -q

pins:  ## Rewrite envs/requirements*.txt from pyproject.toml; needs uv
	$(COMPILE) --output-file envs/requirements.txt
	$(COMPILE) --extra dev --constraint envs/requirements.txt --output-file envs/requirements-dev.txt

.venv/runtime.stamp: envs/requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14) and \
		"semgauge needs Python 3.11 to 3.13. Name one with PYTHON=.")'
	$(PYTHON) -m venv .venv
	$(PIP) --requirement $<
	$(PIP) --editable .
	touch $@

.venv/dev.stamp: envs/requirements-dev.txt .venv/runtime.stamp
	$(PIP) --requirement $<
	touch $@

# Apart, because nxontology's requirements conflict with matplotlib's.
.venv-peers/stamp: benchmarks/peers.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install --quiet --requirement $<
	touch $@
