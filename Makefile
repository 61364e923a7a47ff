# `make run` and `make test` need only Python 3.11 or later; they set up .venv themselves.
PYTHON ?= python3
BIN = .venv/bin
STUBS = micropython-rp2-rpi-pico-stubs==1.28.0.post4

.PHONY: run test lint flash bench soak heap pictures case

run: .venv/base
	$(BIN)/pocketdice sim $(ARGS)

flash: .venv/base
	$(BIN)/pocketdice flash $(ARGS)

test: .venv/dev
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/dev .venv/stubs
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright
	$(BIN)/pyright --project pyrightconfig.device.json
	$(BIN)/python -m tools.examples

bench: .venv/dev
	$(BIN)/python -m tools.bench $(ARGS)

soak: .venv/dev
	$(BIN)/python -m tools.soak $(ARGS)

heap: .venv/dev
	$(BIN)/python -m tools.soak.heap $(ARGS)

pictures: .venv/dev
	$(BIN)/python tools/fonts.py
	$(BIN)/python -m tools.screens
	$(BIN)/python -m tools.table_picture

case: .venv/case
	$(BIN)/python -m tools.case $(ARGS)

.venv/base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev: .venv/base
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

.venv/case: .venv/base
	$(BIN)/pip install --quiet --editable '.[case]'
	touch $@

# Apart from the other packages, because they replace the standard library's own types.
.venv/stubs: | .venv/base
	$(BIN)/pip install --quiet --target $@ $(STUBS)
