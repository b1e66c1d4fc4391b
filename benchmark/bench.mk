# The benchmarks of libpqov, and liboqs as their peer.

## make bench             time every operation; ONLY="operations Is" picks reports and sets
## make bench-peer        the same beside liboqs, which it builds with cargo and cmake
## make performance-page  rewrite the figures of docs/performance.md and the README from one run; needs matplotlib
## make bench-snova       SNOVA beside its floors and UOV, and with Java and Maven Bouncy Castle; ONLY=snova-I-K picks algorithms
## make bench-backends    this CPU's backends against each other; COMPARE="avx2 avx512" picks them, ONLY=uov-Is algorithms
## make bench-stream      CPU time of pqov sign and verify against openssl dgst -shake256 on one large file
## make bench-manifest    elapsed time of pqov manifest and check against sha512sum on 100,000 small files
## make bench-minisign    elapsed time of pqov sign and verify against minisign, which must be installed
## make estimates         instruction counts under emulation and llvm-mca estimates, for CPUs that are not here
## make dudect [ALG=uov-Ip-r3] [SAMPLES=200000]      does the time of a call depend on the secret key?
## make PROJ=m4 report    instructions, RAM and code size of every instance, under emulation

.PHONY: performance-page bench bench-peer bench-snova bench-backends bench-stream bench-manifest bench-minisign estimates dudect report

OQS_DIR := $(abspath $(BUILD))/liboqs
OQS_LIBS := -L$(OQS_DIR)/lib -Wl,-rpath,$(OQS_DIR)/lib -loqs

$(OQS_DIR)/built:
	@benchmark/build_liboqs.sh $(OQS_DIR)

# For programs that look inside libpqov. They need not know of backends that the target cannot have.
INSIDE_FLAGS = -Iinclude -Isrc/lib -Isrc -Iutils -Isupport -pthread $(LEFT_OUT) \
    $(addprefix -DPQOV_WITHOUT_,$(filter-out $(LIB_BACKENDS),$(BACKENDS)))
BENCH_FLAGS = $(INSIDE_FLAGS) -isystem $(OQS_DIR)/include
$(BUILD)/obj/bench/%.o: FLAGS = $(BENCH_FLAGS)
$(call objects,bench,benchmark/peer_oqs.c): $(OQS_DIR)/built

# The folder kernels+SET+BACKEND is for code that calls the kernels of one of libpqov's instances.
kernel_flags = -DPQOV_LIBRARY -D$(option.$1) -Isrc/$(call backend_of,$2) -Isrc -Iutils -Isupport \
    $(if $(filter $2,$(ALL_BACKENDS)),,-DPQOV_EXTENDED_ISA) $(flags.$2) $(extra.$2)
folder_word = $(word $1,$(subst +, ,$(call folder_of,$*)))
$(BUILD)/obj/kernels+%.o: FLAGS = $(call kernel_flags,$(call folder_word,2),$(call folder_word,3))
UOV_SETS := $(filter $(sets.uov),$(SETS))
kernel_objects = $(foreach s,$(UOV_SETS),$(foreach b,$1,$(call objects,kernels+$s+$b,$2)))

# The calls that are timed go to the shared library. The floors use its utilities and vector headers directly.
BENCH_PARTS := $(call objects,bench,$(addprefix benchmark/,bench.c floors.c rounds.c subject.c vector_code.c) \
    $(wildcard benchmark/report_*.c)) $(call objects,lib,$(filter utils/%,$(LIB_SOURCES))) $(SHARED_LIB) \
    $(call kernel_objects,$(filter-out ref,$(LIB_COMPILATIONS)),benchmark/rate_loops.c)
BENCH_LIBS := -pthread $(SHARED_LIB) -Wl,-rpath,$(if $(APPLE),@loader_path,'$$ORIGIN')

$(BUILD)/bench: $(BENCH_PARTS) $(call objects,bench,benchmark/peer_none.c)
	$(call link,$(BENCH_LIBS))

$(BUILD)/bench-peer: $(BENCH_PARTS) $(call objects,bench,benchmark/peer_oqs.c)
	$(call link,$(BENCH_LIBS) $(OQS_LIBS))

$(BUILD)/bench-survey: $(call objects,bench,$(addprefix benchmark/,survey.c rounds.c subject.c peer_oqs.c)) $(SHARED_LIB)
	$(call link,$(BENCH_LIBS) $(OQS_LIBS) -lcrypto)

performance-page:
	@$(MAKE) -s $(PARALLEL) $(BUILD)/bench-survey
	$(PYTHON) -B -m benchmark.page $(BUILD)/bench-survey

$(BUILD)/count_calls $(BUILD)/dudect: $(BUILD)/%: $(call objects,bench,benchmark/%.c) $(STATIC_LIB)
	$(call link,-lm $(if $(filter count_calls,$*),-Wl$(comma)--wrap=pqov_internal_os_random))

$(BUILD)/bench-snova: $(call objects,bench,benchmark/snova_bench.c benchmark/rounds.c) $(STATIC_LIB)
	$(call link,-pthread)

$(BUILD)/bench-backends: $(call objects,bench,benchmark/backends_bench.c benchmark/rounds.c)
	$(call link,-ldl -lm)

# A file is loaded only once, so each backend needs a copy.
COMPARE := $(filter avx2 neon,$(LIB_BACKENDS)) $(filter-out avx2 neon,$(LIB_BACKENDS))
$(BUILD)/copies/%: $(SHARED_LIB)
	@mkdir -p $(@D) && cp $< $@

bench-backends:
	@$(MAKE) -s $(PARALLEL) $(BUILD)/$@ $(COMPARE:%=$(BUILD)/copies/%) >&2
	@$(BUILD)/$@ $(foreach b,$(COMPARE),$b=$(BUILD)/copies/$b) $(ONLY)

BOUNCY_CASTLE := $(BUILD)/peers/bcprov-jdk18on-1.87.jar
$(BOUNCY_CASTLE):
	mvn -q -B dependency:copy -Dartifact=org.bouncycastle:bcprov-jdk18on:1.87 -DoutputDirectory=$(@D)

bench-snova:
	$(if $(filter $(sets.snova),$(SETS)),,$(error make $@ times SNOVA, which this build leaves out. Try make bench))
	@$(MAKE) -s $(PARALLEL) $(BUILD)/$@ >&2
	@$(BUILD)/$@ $(ONLY)
	$(if $(ONLY),,@$(MAKE) -s $(BOUNCY_CASTLE) >&2 && java -cp $(BOUNCY_CASTLE) benchmark/BouncyCastleSpeed.java)

bench bench-peer:
	$(if $(UOV_SETS),,$(error make $@ times UOV, which this build leaves out. Try make bench-snova))
	@$(MAKE) -s $(PARALLEL) $(BUILD)/$@ >&2
	@$(BUILD)/$@ $(ONLY)

bench-stream: $(BUILD)/pqov
	@$(PYTHON) apps/cli/stream_benchmark.py $<

bench-manifest: $(BUILD)/pqov
	@$(PYTHON) apps/cli/manifest_benchmark.py $<

bench-minisign: $(BUILD)/pqov
	@$(PYTHON) apps/cli/minisign_benchmark.py $<

estimates:
	@BUILD=$(BUILD) $(PYTHON) -m benchmark.estimates $(or $(ONLY),$(SETS))

dudect: $(BUILD)/dudect
	@$< $(or $(ALG),uov-Ip-r3) $(or $(SAMPLES),200000)

$(INSTANCE_DIR)/m4-measure: $(call with_instance,benchmark/m4-measure.c)
	$(call link)

# Every function of the NIST API and what it takes from the C library, without any system calls: for its size only.
M4_API := $(addprefix $(symbol.$(SET).$(VARIANT_NAME))_m4_,keypair sign open signature verify \
    verify_init verify_message verify_key verify_verdict verify_final)
$(INSTANCE_DIR)/footprint: $(INSTANCE_LIB)
	$(Q)$(CC) $(M4_CPU) $(CFLAGS) -nostartfiles -Wl,--gc-sections,--entry=$(firstword $(M4_API)),--defsym=randombytes=0 \
	    $(M4_API:%=-Wl,--require-defined=%) $< -o $@

report:
	@MAKE='$(MAKE)' $(PYTHON) benchmark/m4_report.py $(foreach s,$(UOV_SETS),$(foreach v,$(VARIANTS), \
	    $s,$(param.$s),$(firstword $(rounds.$s)),$v)) $(foreach s,$(filter $(sets.snova),$(SETS)),snova-$s)
