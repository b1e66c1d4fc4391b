# Rainbow's checks, and the benchmark beside the paper.

## make ALG=rainbow-I ...  Rainbow, which is broken, as a research instance; also rainbow-III and rainbow-V
## make test-rainbow      its known answers, refusals and constant time; TIER=full takes every set
## make bench-rainbow     Rainbow, UOV and their solvers beside the figures of Shim, Lee and Koo

.PHONY: rainbow-stack test-rainbow bench-rainbow

RAINBOW_BACKEND := $(or $(filter-out ref,$(BACKEND)),$(filter avx2 neon,$(call for_target,$(ALL_BACKENDS))))

# Valgrind lacks the wider instructions. Each depth has a build folder of its own.
test-rainbow:
	@set -e; for set in $(if $(filter full,$(TIER)),$(RAINBOW_SETS),I); do \
	    for backend in ref $(RAINBOW_BACKEND) $(if $(filter full,$(TIER)),$(call for_target,ssse3)); do \
	        for depth in 0 1 2; do \
	            instance="$(MAKE) -s $(PARALLEL) ALG=rainbow-$$set PROJ=$$backend BUILD=$(BUILD)/depth-$$depth CPPFLAGS=-DRAINBOW_BLOCK_DEPTH=$$depth"; \
	            $$instance check-NISTKAT instance-test rainbow-stack; \
	            case $$backend in gfni | avx512) ;; *) $$instance instance-valgrind ;; esac; \
	        done; \
	    done; \
	done

$(INSTANCE_DIR)/rainbow-stack: $(call with_instance,research/rainbow/stack_test.c $(RANDOM_SOURCE))
	$(call link,-Wl$(comma)-z$(comma)now $(INSTANCE_LIBS))
rainbow-stack: $(INSTANCE_DIR)/rainbow-stack
	@$< || { echo 'A frame lies below the wiped stack.' >&2; exit 1; }

# The folder of objects is paper+SET+BACKEND.
PAPER_FLAGS = -Iresearch/rainbow -Ibenchmark -Iinclude -Isrc/$(RAINBOW_BACKEND) -Isrc -Iutils $(flags.$(RAINBOW_BACKEND)) $(OPENSSL_CFLAGS)
paper_object = $(call objects,paper+$1+$(RAINBOW_BACKEND),research/rainbow/bench/$2.c)
paper_set = $(word 2,$(subst +, ,$(filter paper+%,$(subst /, ,$@))))
PAPER_RAINBOW := $(foreach s,$(RAINBOW_SETS),$(call paper_object,$s,rainbow_calls))
PAPER_UOV := $(foreach s,Ip-r3 III-r3 V-r3,$(call paper_object,$s,uov_calls))
$(PAPER_RAINBOW): FLAGS = $(PAPER_FLAGS) -DRAINBOW_$(paper_set) -DCONTESTANT=rainbow_$(paper_set)
$(PAPER_UOV): FLAGS = $(PAPER_FLAGS) -DPQOV_LIBRARY -D$(option.$(paper_set)) -DALGORITHM='"uov-$(paper_set)"' \
    -DCONTESTANT=uov_$(subst -,_,$(paper_set))
$(call paper_object,all,paper): FLAGS = $(PAPER_FLAGS)

$(BUILD)/bench-rainbow: $(call paper_object,all,paper) $(PAPER_RAINBOW) $(PAPER_UOV) $(call objects,bench,benchmark/rounds.c) $(STATIC_LIB)
	$(call link,-pthread $(OPENSSL_LIBS))

bench-rainbow:
	@$(MAKE) -s $(PARALLEL) $(BUILD)/$@ >&2
	@PQOV_BACKEND=$(RAINBOW_BACKEND) $(BUILD)/$@

tidy_flags.research/rainbow/ = -DRAINBOW_I -Iresearch/rainbow -Isrc/ref -Isrc -Iutils
tidy_flags.research/rainbow/ref/ = $(tidy_flags.research/rainbow/)
tidy_flags.research/rainbow/simd/ = $(PAPER_FLAGS) -DRAINBOW_III
tidy_flags.research/rainbow/bench/ = $(PAPER_FLAGS) -DRAINBOW_I -DCONTESTANT=any -DPQOV_LIBRARY -D$(option.Ip-r3) -DALGORITHM='""'
