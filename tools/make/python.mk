# The Python package's checks. Nothing else needs Python's packages.

PYTHON := $(BUILD)/tools/python/bin/python
PYTHON_SETTINGS := tools/python/pyproject.toml
RUFF := $(PYTHON) -m ruff --config $(PYTHON_SETTINGS) --config 'cache-dir="$(abspath $(BUILD))/ruff"' \
  --config 'src=["$(abspath tools/python)", "$(abspath tests/python)"]'

.PHONY: python-tools lint-python format-python test-python

python-tools:
	@tools/setup/python.sh $(BUILD)/tools/python

lint-python: python-tools
	@$(RUFF) check --quiet tools tests
	@$(RUFF) format --check --quiet tools tests
	@echo "type-check Python"
	@$(PYTHON) -m mypy --config-file $(PYTHON_SETTINGS) --cache-dir $(BUILD)/mypy --no-error-summary \
	  tools/python/fgc_lab

format-python: python-tools
	@$(RUFF) check --fix-only --quiet tools tests
	@$(RUFF) format --quiet tools tests

PYTEST = FGC_BUILD=$(abspath $(BUILD)) FGC_LIBRARY=$(abspath $(BUILD))/native/libfgc.so \
  PYTHONPATH=tools/python $(PYTHON) -m pytest --quiet -p no:cacheprovider tests/python

test-python: serial library python-tools $(PACKAGES) ## Run the Python tests
	@$(PYTEST)
