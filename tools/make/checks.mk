# Tests, linters and fuzzers.

CLANG ?= clang
FUZZ_SECONDS ?= 600
C_TESTS := $(patsubst tests/c/%.c,%,$(wildcard tests/c/*_test.c))
THREAD_TESTS := $(foreach name,$(C_TESTS),$(if $(findstring pool,$(name))$(findstring thread,$(name)),$(name)))
FUZZERS := $(patsubst tests/fuzz/%.c,%,$(wildcard tests/fuzz/*.c))
C_FILES = $(shell find csrc tools tests -name '*.[ch]' -not -path 'tools/python/*')
NODE_TEST = FGC_BUILD=$(abspath $(BUILD)) node --test --test-reporter=spec

.PHONY: test test-c test-node test-browser test-git-install lint lint-js lint-c format fuzz pin screenshots

# The suites run in turn, and only after the builds, so that no test is starved of a core.
test: lint package native one-lane c-programs browsers ## Run the linters, the type checkers and every test
	@$(PYTEST)
	@$(NODE_TEST) --test-concurrency=$(JOBS) $(call tests_in,tests/c tests/node) tests/install/tarball.test.js
	@$(NODE_TEST) --test-concurrency=1 $(call tests_in,tests/browser)

tests_in = $(sort $(shell find $1 -name '*.test.js'))

test-c: c-programs ## Run the C tests and the kept fuzzing inputs under the sanitizers
	@$(NODE_TEST) $(call tests_in,tests/c)

test-node: package native one-lane browsers ## Run the Node tests
	@$(NODE_TEST) --test-concurrency=$(JOBS) $(call tests_in,tests/node) tests/install/tarball.test.js

test-browser: site native browsers python-tools ## Run the Chromium and Firefox tests
	@$(NODE_TEST) --test-concurrency=1 $(call tests_in,tests/browser)

test-git-install: $(PACKAGES) ## Install the last commit from its git URL, which builds it afresh
	@$(NODE_TEST) tests/install/git.test.js

.PHONY: test-compiler
test-compiler: wasm $(PACKAGES) ## Build the native programs with CC, aside, and check their bits
	@$(MAKE) native one-lane BUILD=$(BUILD)/other-compiler
	@FGC_BUILD=$(abspath $(BUILD))/other-compiler node --test tests/node/parity/parity.test.js

pin: serial $(PACKAGES) ## Write the parity tests' hashes anew, after a change to the physics or to FMC
	@node tests/node/parity/pin.js

screenshots: site browsers ## Retake the manual's screenshots
	@node tools/screenshots.js
	@node tools/pictures/gallery.js
	@node tools/pictures/movie.js
	@node tools/pictures/figures.js
	@node tests/browser/editor/retake.js
	@node tests/browser/experiments/retake.js

# One recipe installs all system packages, because apt cannot run twice at once.
.PHONY: browsers
browsers: $(BUILD)/tools/test-tools
$(BUILD)/tools/test-tools: tools/setup/test-tools.sh
	@CLANG=$(CLANG) tools/setup/test-tools.sh chromium firefox clang-format clang-tidy sanitizers parallel
	@mkdir -p $(@D) && touch $@

# Linters

lint: lint-js lint-c lint-python ## Run the formatters' checks, the linters and the type checkers

lint-js: wasm $(PACKAGES)
	@$(BIN)/biome check --error-on-warnings
	@echo "type-check JavaScript"
	@$(BIN)/tsc --project .

lint-c: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES))) $(BUILD)/tools/test-tools
	@clang-format --dry-run --Werror $(C_FILES)

$(BUILD)/tidy/%.ok: %.c .clang-tidy $(filter %.h,$(C_FILES)) | $(VENDOR)/unpacked $(BUILD)/tools/test-tools
	@mkdir -p $(@D)
	@echo "clang-tidy $<"
	@clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS) $(THREADS) -Werror -fno-caret-diagnostics
	@touch $@

format: format-python $(PACKAGES) $(BUILD)/tools/test-tools ## Format all sources
	@$(BIN)/biome check --write
	@clang-format -i $(C_FILES)

# Sanitized builds. The one with AddressSanitizer also carries libFuzzer's coverage counters, so that
# tests and fuzzers share its objects.

SANITIZED := -g -fno-omit-frame-pointer -DENABLE_LOCALES $(THREADS)
ASAN := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
TSAN := -fsanitize=thread
COVERAGE := -fsanitize=fuzzer-no-link -fno-sanitize-coverage=stack-depth

$(eval $(call variant,asan,$(CLANG),$(SANITIZED) $(ASAN) $(COVERAGE),-O1,-O1,$(BUILD)/tools/test-tools))
$(eval $(call variant,tsan,$(CLANG),$(SANITIZED) $(TSAN),-O1,-O1,$(BUILD)/tools/test-tools))

# $(call link_sanitized,FLAGS)
link_sanitized = @mkdir -p $(@D); $(CLANG) $1 $(filter %.o,$^) $(HOST_LIBRARIES) -o $@

$(BUILD)/asan/%: $(BUILD)/objects/asan/tests/c/%.o $(call engine,asan)
	$(call link_sanitized,$(ASAN))

$(BUILD)/tsan/%: $(BUILD)/objects/tsan/tests/c/%.o $(call engine,tsan)
	$(call link_sanitized,$(TSAN))

$(BUILD)/fuzz/%: $(BUILD)/objects/asan/tests/fuzz/%.o $(call engine,asan)
	$(call link_sanitized,$(ASAN) -fsanitize=fuzzer)

.PHONY: c-programs
c-programs: $(C_TESTS:%=$(BUILD)/asan/%) $(THREAD_TESTS:%=$(BUILD)/tsan/%) $(FUZZERS:%=$(BUILD)/fuzz/%)

fuzz: $(FUZZERS:%=fuzz-%) ## Run each fuzzer for FUZZ_SECONDS (600); fuzz-NAME runs one

# New inputs gather in the first folder. The kept inputs in tests/fuzz/NAME/ are only read.
fuzz-%: $(BUILD)/fuzz/% FORCE
	@mkdir -p $(BUILD)/corpus/$* $(BUILD)/findings
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=20 -verbosity=0 -print_final_stats=1 \
	  -artifact_prefix=$(BUILD)/findings/$*- $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) \
	  $(BUILD)/corpus/$* $(wildcard tests/fuzz/$*/)
