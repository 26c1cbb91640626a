UV := $(or $(shell command -v uv),.tools/bin/uv)
COMPILE := pip compile --quiet --universal --no-header --no-annotate

# uv leaves packages uncompiled, and without cached bytecode every start takes five times as long.
unexport PYTHONDONTWRITEBYTECODE

# The bot gets a project of its own, so that an owner's material never replaces the example that the
# tests and `afp init` use. A checkout that has served before goes on serving itself.
HAS_SERVED := $(wildcard .afp/helpdesk.db data/helpdesk/learned.jsonl)
PROJECT ?= $(or $(wildcard my-helpdesk),$(if $(HAS_SERVED),.,my-helpdesk))

.PHONY: setup run test lint pin

setup: .venv/.dev

run: .venv/.installed
	test -e "$(PROJECT)/domain.yml" || .venv/bin/afp init "$(PROJECT)"
	cd "$(PROJECT)" && "$(CURDIR)/.venv/bin/afp" serve --console --open

# Tests wait for servers much of the time, so two cores keep three workers busy. A file's tests share
# their servers. Idle BLAS threads would spin on another worker's core.
test: setup
	OMP_NUM_THREADS=1 .venv/bin/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder

lint: setup
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports --no-cache

# Moves both lists to the latest releases that their requirements allow.
pin: setup
	.venv/bin/uv $(COMPILE) --upgrade --extra dev pyproject.toml -o constraints.txt
	PYENV_VERSION=3.10 .venv/bin/uv $(COMPILE) --upgrade --directory afp_rasa --python-version 3.10 \
		--group rasa -o ../afp_server/rasa/requirements.txt

# uv finds the Python of .python-version, or downloads it. `afp` builds Rasa's environment itself.
.venv/.installed: pyproject.toml constraints.txt .python-version | $(UV)
	grep -qs "^version_info = $$(cat .python-version)" .venv/pyvenv.cfg || $(UV) venv --clear .venv
	$(UV) pip install --python .venv -c constraints.txt -e .
	touch $@

# The tools for tests and linting, which running the bot does not need.
.venv/.dev: .venv/.installed
	$(UV) pip install --python .venv -c constraints.txt -e ".[dev]"
	touch $@

# Some systems' python3 comes without venv, and others without pip. From another folder, because
# pyenv would look for the Python of .python-version, which uv may yet have to fetch.
.tools/bin/uv:
	cd / && { (python3 -m venv "$(CURDIR)/.tools" && "$(CURDIR)/.tools/bin/pip" install --quiet uv) \
		|| python3 -m pip install --quiet --upgrade --target "$(CURDIR)/.tools" uv; }
