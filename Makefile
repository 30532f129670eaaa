# Each target sets up what it needs. `make help` lists them; docs/do/building.md explains them.

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
BIN := node_modules/.bin
PACKAGES := node_modules/.package-lock.json

MAKEFLAGS += --jobs=$(JOBS) --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := build
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: build lab dev site package bench clean help FORCE

include tools/make/engine.mk
include tools/make/python.mk
include tools/make/checks.mk

build: site native ## Build both WebAssembly modules, the page and the native library and program

lab: site ## Build the page and serve it (PORT=N chooses the port)
	@node tools/cli/main.js lab $(if $(PORT),--port $(PORT))

dev: wasm $(PACKAGES) ## Serve the page from its sources, reloading on each edit
	@$(BIN)/vite

site: dist/index.html ## Build the page and the manual into dist/

package: site types/index.d.ts ## Build all that `npm pack` packs

SITE_SOURCES := $(wildcard README.md index.js vite.config.js wasm/*.js) \
  $(shell find controllers docs scenarios tools/manual visuals web -type f -not -name '* *')

dist/index.html: $(SITE_SOURCES) $(MODULES) $(PACKAGES)
	@echo "bundle dist/"
	@$(BIN)/vite build --logLevel warn

types/index.d.ts: $(filter %.js,$(SITE_SOURCES)) $(PACKAGES) | $(MODULES)
	@echo "declare types/"
	@rm -rf types
	@$(BIN)/tsc --project tools/make/tsconfig.declarations.json

bench: build one-lane one-lane-wasm python-tools ## Run the benchmarks (BENCH="..." passes arguments)
	@FGC_BUILD=$(abspath $(BUILD)) node tools/bench/main.js $(BENCH)

.PHONY: scene-reference
scene-reference: serial ## Regenerate the scene schema and the manual's tables of fields
	@node tools/scene-reference/main.js

clean: ## Remove everything built, but keep the toolchains
	rm -rf $(BUILD) $(WASM_DIST) dist types

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' \
	  Makefile tools/make/*.mk

$(PACKAGES): package-lock.json
	@echo "set-up: installing the npm packages"
	@npm install --global=false --no-save --include=dev --ignore-scripts --loglevel=error
	@touch $@
