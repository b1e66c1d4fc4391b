# The benchmarks of libpqov, and liboqs as their peer.

## make bench             time every operation; ONLY="operations Is" picks reports and sets
## make bench-peer        the same beside liboqs, which it builds with cargo and cmake
## make estimates         instruction counts under emulation and llvm-mca estimates, for CPUs that are not here

OQS_DIR := $(abspath $(BUILD))/liboqs
OQS_LIBS := -L$(OQS_DIR)/lib -Wl,-rpath,$(OQS_DIR)/lib -loqs

$(OQS_DIR)/built:
	@benchmark/build_liboqs.sh $(OQS_DIR)

BENCH_FLAGS = $(LIB_FLAGS) '-DVECTOR_BACKENDS(q,n,m)=$(foreach b,$(VECTOR_BACKENDS),BACKEND(q,n,m,$b))' \
    -Ibenchmark -Iunit_tests -isystem $(OQS_DIR)/include -pthread
$(eval $(call object_rule,bench,$$(BENCH_FLAGS)))

OQS_USERS := benchmark/peer_oqs.c unit_tests/liboqs_test.c
$(call objects,bench,$(OQS_USERS)) $(addprefix tidy/,$(OQS_USERS)): $(OQS_DIR)/built
$(foreach f,$(OQS_USERS) benchmark/vector_code.c,$(eval tidy_flags.$f = $$(BENCH_FLAGS)))

# The calls that are timed go to the shared library. The floors use its utilities and vector headers directly.
VECTOR_BACKENDS := $(filter-out ref,$(LIB_BACKENDS))
BENCH_INSTANCE_SOURCES := benchmark/rate_loops.c benchmark/block_inverse.c src/simd/simd_solve.c
BENCH_OBJECTS := $(call objects,bench,$(addprefix benchmark/,bench.c floors.c rounds.c subject.c vector_code.c) \
    $(wildcard benchmark/report_*.c)) $(call objects,lib,$(UTILS_SOURCES)) \
    $(foreach b,$(VECTOR_BACKENDS),$(foreach s,$(SETS),$(call objects,$s-$b,$(BENCH_INSTANCE_SOURCES))))

$(BUILD)/bench: $(BENCH_OBJECTS) $(call objects,bench,benchmark/peer_none.c) $(SHARED_LIB)
	$(call link,-pthread $(SHARED_LIB) $(RPATH_HERE))

$(BUILD)/bench-peer: $(BENCH_OBJECTS) $(call objects,bench,benchmark/peer_oqs.c) $(SHARED_LIB)
	$(call link,-pthread $(SHARED_LIB) $(RPATH_HERE) $(OQS_LIBS))

$(BUILD)/tests/liboqs_test: $(call objects,bench,unit_tests/liboqs_test.c) $(STATIC_LIB)
	$(call link,-pthread $(OQS_LIBS))

.PHONY: bench bench-peer
bench bench-peer:
	@$(MAKE) -s $(PARALLEL) $(BUILD)/$@ >&2
	@$(BUILD)/$@ $(ONLY)

$(BUILD)/count_calls: $(call objects,bench,benchmark/count_calls.c) $(STATIC_LIB)
	$(call link)

.PHONY: estimates
estimates:
	@BUILD=$(BUILD) python3 benchmark/estimates.py $(ONLY)
