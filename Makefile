PYTHON ?= python3
JOBS ?= 2
AIRFLOWS ?= 3.3 3.4
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses=$(JOBS) --dist=loadgroup --no-loadscope-reorder
LOCALE := -D bythebook -d plugins/bythebook/locale
UV := $(or $(shell command -v uv),.tools/bin/uv)

.PHONY: setup demo test test-services deployment bytecode lint messages faults mistakes bench lock record

setup: .venv/.installed

demo: setup
	@$(BIN)/bythebook demo

test: bytecode
	$(PYTEST) -m "not services"

# The tests that need PostgreSQL, Spark, a browser, LibreOffice or an Airflow.
test-services: bytecode
	$(PYTEST) -m services

# A production filing on FAB, Celery, PostgreSQL and S3, for each Airflow. It needs PostgreSQL, Chromium and micromamba.
deployment: $(AIRFLOWS:%=deployment-%)

# The other tests know only the locked Airflow, so those of the DAGs and the workbench are repeated on the newer one.
deployment-3.4: ALSO := tests/orchestration/test_dag.py tests/orchestration/live
deployment-%: .tools/airflow-%/.installed .tools/servers/bin/weed
	PATH="$(CURDIR)/.tools/servers/bin:$$PATH" PYTHONDONTWRITEBYTECODE= \
		.tools/airflow-$*/bin/pytest tests/deployment/long.py $(ALSO)

# Many tests start an interpreter, which must not compile the package each time.
bytecode: setup
	$(BIN)/python -m compileall -q plugins

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/sqlfluff lint --processes $(JOBS) dbt_project $(wildcard examples/*/dbt_project examples/*/project/dbt_project)

# Brings the Chinese catalogue up to date with the code, and compiles it. Translate what is new, and run it again.
messages: setup
	$(BIN)/pybabel -q extract -F pyproject.toml --no-location --sort-output -o .venv/bythebook.pot plugins
	$(BIN)/pybabel -q update -i .venv/bythebook.pot $(LOCALE) -w 120 --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date
	$(BIN)/pybabel compile $(LOCALE) --statistics

faults: setup
	$(BIN)/python -m tests.faults.kills --jobs=$(JOBS)

mistakes: setup
	$(BIN)/python -m tests.mistakes.trial --seed 2027

bench: setup
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/scale.py
	$(BIN)/python benchmarks/cell_models.py
	$(BIN)/python benchmarks/branches.py
	$(BIN)/python benchmarks/parsing.py
	$(BIN)/python benchmarks/cases.py
	$(BIN)/python benchmarks/notation.py
	$(BIN)/python benchmarks/corrections.py
	$(BIN)/python benchmarks/delimited.py
	$(BIN)/python benchmarks/parts.py
	PYTHONPATH=. $(BIN)/python benchmarks/pages.py

# The last step of a release: from then on, a test holds each shipped pack, skill and definition to its hash.
record: setup
	$(BIN)/python -m tests.pack.record

# The lock names versions and hashes but no index, so that it installs from a bank's own mirror.
lock: | $(UV)
	$(UV) pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate \
		pyproject.toml --all-extras --group dev --output-file requirements.lock

.venv/.installed: pyproject.toml requirements.lock | $(UV)
	$(UV) venv --quiet --allow-existing --python $(PYTHON) .venv
	$(UV) pip sync --quiet --python .venv --require-hashes --compile-bytecode requirements.lock
	$(UV) pip install --quiet --python .venv --no-deps --no-build-isolation --editable .
	touch $@

.PRECIOUS: .tools/airflow-%/.installed
.tools/airflow-%/.installed: tests/deployment/airflow-%.txt pyproject.toml requirements.lock | $(UV)
	$(UV) venv --quiet --allow-existing --python $(PYTHON) $(@D)
	$(UV) pip sync --quiet --python $(@D) --require-hashes requirements.lock
	$(UV) pip install --quiet --python $(@D) --group deployment --overrides $<
	$(UV) pip install --quiet --python $(@D) --no-deps --no-build-isolation --editable .
	touch $@

.tools/servers/bin/weed:
	micromamba create --quiet --yes --prefix "$(CURDIR)/.tools/servers" --channel conda-forge redis-server seaweedfs

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
