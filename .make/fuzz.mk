# libFuzzer targets: tests/fuzz/fuzz_NAME.c, starting from the files under SEEDS_NAME.

FUZZ_SECONDS ?= 60
TARGETS ?= $(patsubst tests/fuzz/fuzz_%.c, %, $(wildcard tests/fuzz/fuzz_*.c))
FUZZ_BUILD := $(BUILD)/fuzz
FUZZ_CFLAGS := -O1 -g -U_FORTIFY_SOURCE -fsanitize=fuzzer-no-link,address,undefined \
	-fno-sanitize-recover=all

SEEDS_dockerfile := docs/examples/calculator
SEEDS_import := docs/examples
SEEDS_jail := profiles/levels
SEEDS_level := profiles/levels
SEEDS_payload := payloads
SEEDS_policy := profiles
SEEDS_target := profiles/targets
SEEDS_techniques := profiles/techniques
SEEDS_text := profiles
SEEDS_typing := payloads/imports

.PHONY: fuzz fuzzers

fuzzers:
	@.make/packages.sh fuzz
	@$(MAKE) BUILD='$(FUZZ_BUILD)' CC=clang CFLAGS='$(FUZZ_CFLAGS)' \
		$(TARGETS:%=$(FUZZ_BUILD)/tests/fuzz/fuzz_%)

$(BUILD)/tests/fuzz/%: $(BUILD)/obj/tests/fuzz/%.o $(LIBRARIES)
	@mkdir -p $(@D)
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBRARY_LIBS)

# What a target has learnt stays in its corpus folder for the next run.
define run_fuzzer
	@mkdir -p $(FUZZ_BUILD)/corpus/$(1)
	GAUNTLET_DATA='$(CURDIR)' $(FUZZ_BUILD)/tests/fuzz/fuzz_$(1) -max_total_time=$(FUZZ_SECONDS) \
		-max_len=8192 -timeout=20 -verbosity=0 -print_funcs=0 -print_final_stats=1 \
		$(addprefix -dict=, $(wildcard tests/fuzz/$(1).dict)) \
		-artifact_prefix=$(FUZZ_BUILD)/$(1)- $(FUZZ_BUILD)/corpus/$(1) $(SEEDS_$(1))

endef

fuzz: fuzzers ## fuzz each of TARGETS=... (default: all) for FUZZ_SECONDS=60
	$(foreach target, $(TARGETS), $(call run_fuzzer,$(target)))
