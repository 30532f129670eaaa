# One set of C sources, compiled once for each variant into $(BUILD)/objects/VARIANT/.

WASM_DIST ?= wasm/dist
VENDOR := $(BUILD)/vendor
EMCC_WRAPPER := $(BUILD)/tools/emcc

ENGINE_SOURCES := $(sort $(shell find csrc -name '*.c'))
PROGRAM_SOURCES := $(sort $(wildcard tools/native/*.c))
VENDOR_SOURCES := cjson/cJSON.c \
  $(patsubst %,zlib/%.c,adler32 crc32 deflate inflate inffast inftrees trees zutil)

# Contracting a * b + c into one instruction would change the bits from one processor to the next.
LANGUAGE := -std=c11 -D_POSIX_C_SOURCE=200809L -ffp-contract=off -fno-math-errno -fno-strict-aliasing \
  -Icsrc -isystem $(VENDOR)/cjson -isystem $(VENDOR)/zlib -DCJSON_NESTING_LIMIT=64
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wvla -Wno-psabi \
  -Werror=implicit-function-declaration -Werror=incompatible-pointer-types
THREADS := -pthread -DFGC_THREADS=1
AVX2 ?= $(if $(shell $(CC) -march=native -dM -E - </dev/null 2>/dev/null | grep __AVX2__),-mavx2)
HOST_LIBRARIES := -pthread -lm

# Code that runs once per scene, file or decision is compiled for size, and the rest for speed.
COLD := $(filter-out %/arena/walls.c %/machine.c,$(filter csrc/scene/% csrc/formula/%,$(ENGINE_SOURCES))) \
  csrc/format/% csrc/planner/% $(patsubst %,csrc/%.c, \
  base/nearest_name learn/read_policy learn/starts learn/training/create learn/training/saving \
  learn/training/settings learn/write_policy mechanism/rig physics/block physics/model \
  physics/quick/energy plugins/formula_actuator plugins/registry search/wave_checkpoint \
  search/wave_plan search/wave_setup task/guidance/roadmap world/engine world/inspect world/lifetime \
  world/problem/readouts world/problem/settings world/problem/start world/rows/changes \
  world/rows/joints world/rows/snapshot world/trace)

# $(call remember,TEXT) rewrites the target only when TEXT changed, which rebuilds its dependants.
remember = @mkdir -p $(@D); echo '$1' | cmp -s - $@ || echo '$1' >$@

# $(call objects,VARIANT,SOURCES) and $(call engine,VARIANT) list object files.
objects = $(patsubst %.c,$(BUILD)/objects/$1/%.o,$2)
engine = $(call objects,$1,$(ENGINE_SOURCES) $(addprefix vendor/,$(VENDOR_SOURCES))) $(BUILD)/sources

# $(call variant,NAME,COMPILER,FLAGS,HOT_FLAGS,COLD_FLAGS,TOOLCHAIN) defines how to compile a variant.
define variant
$(BUILD)/objects/$1/flags: FORCE
	$$(call remember,$2 $(LANGUAGE) $3 $4 $5 $(CFLAGS))

$(BUILD)/objects/$1/vendor/%.o: $(VENDOR)/unpacked $(BUILD)/objects/$1/flags tools/make/engine.mk $6
	@mkdir -p $$(@D)
	@$2 $(LANGUAGE) $3 $5 -DNO_GZIP -w -c $(VENDOR)/$$*.c -o $$@

$(BUILD)/objects/$1/%.o: %.c $(BUILD)/objects/$1/flags tools/make/engine.mk $6 | $(VENDOR)/unpacked
	@mkdir -p $$(@D)
	@echo "compile $1 $$<"
	@$2 $(LANGUAGE) $(WARNINGS) $3 $$(if $$(filter $(COLD),$$<),$5,$4) $$(TUNING) $(CFLAGS) -MMD -MP -c $$< -o $$@
endef

-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)

$(BUILD)/sources: FORCE
	$(call remember,$(ENGINE_SOURCES))

$(VENDOR)/unpacked: tools/setup/libraries.sh
	@tools/setup/libraries.sh $(VENDOR)
	@touch $@

$(EMCC_WRAPPER): tools/setup/emscripten.sh
	@tools/setup/emscripten.sh $@

# WebAssembly

WASM := -flto -DCJSON_HIDE_SYMBOLS -Dstrtod=fgc_host_strtod
# Clang would merge a few stores of zeros into one memory.fill, for which browsers call out to C.
# Where the source asks for memset, the area is large and that is worth it.
WASM_HOT := -Os -fno-builtin-memset -Dmemset=__builtin_memset
# Binaryen would otherwise merge the stages of a frame into one function, which runs a quarter slower.
WASM_LINK := -Os -Wl,--lto-O3 -flto --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node \
  -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sDEFAULT_TO_CXX=0 -sAUTO_NATIVE_LIBRARIES=0 \
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=100 \
  -sDYNAMIC_EXECUTION=0 -sEXPORTED_FUNCTIONS=_malloc,_free --js-library tools/make/host-numbers.js
LINK_serial := -msimd128 -sMALLOC=emmalloc -sEXPORTED_RUNTIME_METHODS=wasmMemory \
  -sGLOBAL_BASE=1024 --pre-js tools/make/unpack-data.js
AFTER_LINK_serial := node tools/make/pack-data.js $(BUILD)/objects/serial/linked/serial.wasm
LINK_threaded := -msimd128 -pthread -Wno-pthreads-mem-growth -sEXPORTED_RUNTIME_METHODS=wasmMemory,PThread \
  -sPTHREAD_POOL_SIZE=Module.poolSize -sPTHREAD_POOL_SIZE_STRICT=2
LINK_one-lane-wasm := -sEXPORTED_RUNTIME_METHODS=wasmMemory

$(eval $(call variant,serial,$(EMCC_WRAPPER),$(WASM) -msimd128 -DDYNAMIC_CRC_TABLE -DBUILDFIXED,$(WASM_HOT),-Oz,$(EMCC_WRAPPER)))
$(eval $(call variant,threaded,$(EMCC_WRAPPER),$(WASM) -msimd128 $(THREADS),$(WASM_HOT),-Oz,$(EMCC_WRAPPER)))
$(eval $(call variant,one-lane-wasm,$(EMCC_WRAPPER),$(WASM) -DFGC_LANES=1,-O3,-Oz,$(EMCC_WRAPPER)))

# Only the kernel gains from unrolled loops. Elsewhere they would add 50 kB to a module.
UNROLLED := $(filter-out $(COLD) %/scripts.c,$(wildcard $(addprefix csrc/physics/,*.c collision/*.c quick/*.c))) \
  csrc/formula/machine.c csrc/world/workspace.c $(patsubst %,csrc/mechanism/%.c,dynamics kinematics passes step)
$(foreach variant,serial threaded,$(call objects,$(variant),$(UNROLLED))): TUNING := -O3

# $(call module,VARIANT,PATH) links aside and then moves, so a failed link leaves the last good module.
define module
$2.mjs: $(call engine,$1) $(addprefix tools/make/,engine.mk host-numbers.js module.d.mts pack-data.js unpack-data.js)
	@echo "link $2.wasm"
	@mkdir -p $$(@D) $(BUILD)/objects/$1/linked
	@$(EMCC_WRAPPER) $(WASM_LINK) $(LINK_$1) $(WASM_LDFLAGS) $$(filter %.o,$$^) -o $(BUILD)/objects/$1/linked/$$(@F)
	@$(AFTER_LINK_$1)
	@cp tools/make/module.d.mts $2.d.mts
	@mv $(BUILD)/objects/$1/linked/* $$(@D)
endef

$(eval $(call module,serial,$(WASM_DIST)/serial))
$(eval $(call module,threaded,$(WASM_DIST)/threaded))
$(eval $(call module,one-lane-wasm,$(BUILD)/one-lane/serial))

# cJSON is compiled into the modules, and its licence asks to travel with it.
$(WASM_DIST)/cjson-license.txt: $(VENDOR)/unpacked
	@mkdir -p $(@D)
	@cp $(VENDOR)/cjson/LICENSE $@

MODULES := $(addprefix $(WASM_DIST)/,serial.mjs threaded.mjs cjson-license.txt)

.PHONY: wasm serial one-lane-wasm
wasm: $(MODULES) ## Build the serial and threaded modules into wasm/dist/
serial: $(WASM_DIST)/serial.mjs
one-lane-wasm: $(BUILD)/one-lane/serial.mjs

# Native. The program links to the shared library, so it can use only the public interface.

# GCC 12's straight-line vectorizer drops the rounding from a pair of (double)(float)x conversions,
# which changes the bits. The kernel writes its own vectors, and does not need it.
NATIVE := -flto=auto -fno-tree-slp-vectorize -fPIC -fvisibility=hidden -DCJSON_HIDE_SYMBOLS \
  -DENABLE_LOCALES $(THREADS)
ifeq ($(shell uname),Darwin)
LIBRARY_NAME := -Wl,-install_name,@rpath/libfgc.so
FIND_LIBRARY := -Wl,-rpath,@loader_path
else
LIBRARY_NAME := -Wl,-soname,libfgc.so -Wl,--no-undefined -Wl,-Bsymbolic
FIND_LIBRARY := -Wl,-rpath,\$$ORIGIN
endif

# $(call native_products,VARIANT,FLAGS)
define native_products
$(call variant,$1,$(CC),$(NATIVE) $2,-O3,-O2)

$(BUILD)/$1/libfgc.so: $(call engine,$1)
	@echo "link $$@"
	@mkdir -p $$(@D)
	@$(CC) -shared -O3 -ffp-contract=off $(NATIVE) $2 -Wno-psabi $$(filter %.o,$$^) $$(LIBRARY_NAME) \
	  $(LDFLAGS) $(HOST_LIBRARIES) -o $$@

$(BUILD)/$1/fgc-native: $(call objects,$1,$(PROGRAM_SOURCES) vendor/cjson/cJSON.c) $(BUILD)/$1/libfgc.so
	@echo "link $$@"
	@$(CC) -O2 -ffp-contract=off $(NATIVE) $$^ $$(FIND_LIBRARY) $(LDFLAGS) $(HOST_LIBRARIES) -o $$@
endef

$(eval $(call native_products,native,$(AVX2)))
$(eval $(call native_products,one-lane,-DFGC_LANES=1))

.PHONY: native library one-lane
native: $(BUILD)/native/fgc-native ## Build the native library and program into build/native/
library: $(BUILD)/native/libfgc.so
one-lane: $(BUILD)/one-lane/fgc-native ## The same without SIMD, into build/one-lane/

PREFIX ?= /usr/local

.PHONY: install-library
install-library: library ## Copy the native library and its headers into PREFIX (/usr/local)
	mkdir -p "$(PREFIX)/lib" "$(PREFIX)/include/fgc/api"
	install $(BUILD)/native/libfgc.so "$(PREFIX)/lib"
	cp csrc/fgc.h "$(PREFIX)/include/fgc"
	cp csrc/api/*.h "$(PREFIX)/include/fgc/api"
