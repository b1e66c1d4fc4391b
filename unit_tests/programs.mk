# The programs that the checks ask for, with `make -f unit_tests/programs.mk`.
#
#     $(BUILD)/tests/NAME            over libpqov, from the NAME.c in any folder of unit_tests/
#     $(BUILD)/tests/NAME-planted    the same with the faults of planted.c
#     $(BUILD)/tests/NAME-shared     the same over the shared library
#     $(BUILD)/fuzz/NAME             the same with libFuzzer
#     $(INSTANCE_DIR)/NAME           over a single instance
#
# wrap.NAME lists the functions that a program replaces, and libs.NAME its libraries.

PQOV_VARIABLES_CHECKED := yes
include Makefile

TEST_SOURCES := $(wildcard unit_tests/*.c unit_tests/*/*.c unit_tests/*/consumers/*.c)
source = $(foreach name,$1,$(or $(filter %/$(name).c,$(TEST_SOURCES)),no-such-test/$(name).c))
test_objects = $(call objects,tests,$(call source,$1))
link_test = $(call link,$(if $(WASM),,-pthread) $(addprefix -Wl$(comma)--wrap=,$(wrap.$1) $2) $(libs.$1) $3)
internal = $(addprefix pqov_internal_,$1)
TESTS := $(BUILD)/tests

TEST_FLAGS = $(INSIDE_FLAGS) $(TEST_INCLUDES) -Iprograms -Iapps/cli $(APP_FLAGS) -isystem $(OQS_DIR)/include
$(BUILD)/obj/tests/%.o: FLAGS = $(TEST_FLAGS)
$(BUILD)/obj/fuzz/%.o: FLAGS = $(TEST_FLAGS) $(fuzz_flags.$(notdir $*)) -fsanitize-coverage=trace-cmp
$(BUILD)/obj/tests-$(INSTANCE_NAME)/%.o: FLAGS = $(INSTANCE_FLAGS) $(TEST_INCLUDES) -Iinclude $(OPENSSL_CFLAGS)
$(BUILD)/obj/openssl-$(INSTANCE_NAME)/%.o: FLAGS = $(INSTANCE_FLAGS) $(OPENSSL_CFLAGS) -DPQOV_TEST_OPENSSL

PLANTED_WRAPS := pqov_sign pqov_verify pqov_signer_new $(call internal,shake256_absorb wipe_dead_stack tokens_discard workspace_free)

$(TESTS)/%-planted: $$(call test_objects,$$* planted) $(STATIC_LIB)
	$(call link_test,$*,$(PLANTED_WRAPS))
$(TESTS)/%-shared$(EXE): $$(call test_objects,$$*) $(SHARED_LIB)
	$(call link,$(SHARED_LIB))
$(TESTS)/%$(EXE): $$(call test_objects,$$*) $(STATIC_LIB)
	$(call link_test,$*)
$(BUILD)/fuzz/%-planted: $$(call objects,fuzz,$$(call source,$$*)) $(call test_objects,planted) $(STATIC_LIB)
	$(call link_test,$*,$(PLANTED_WRAPS),-fsanitize=fuzzer)
$(BUILD)/fuzz/%: $$(call objects,fuzz,$$(call source,$$*)) $(STATIC_LIB)
	$(call link_test,$*,,-fsanitize=fuzzer)
$(INSTANCE_DIR)/%: $$(call objects,tests-$(INSTANCE_NAME),$$(call source,$$*)) $(call with_instance,)
	$(call link,$(addprefix -Wl$(comma)--wrap=,$(wrap.$*)) $(INSTANCE_LIBS))

# libpqov

REPEATABLE := $(call internal,os_random os_moment_now os_processor)
wrap.signer_faults := $(REPEATABLE) $(call internal,tokens_take shake256_finish)
wrap.stuck_salts := getrandom $(call internal,os_moment_now os_processor)
wrap.guard_pages := $(REPEATABLE)
wrap.overlaps := $(REPEATABLE)
wrap.properties := $(REPEATABLE)
wrap.constant_time := $(REPEATABLE) $(call internal,shake256_finish)
wrap.residue := $(wrap.constant_time) $(call internal,hash_batch_queue hash_batch_drain) malloc calloc free mmap munmap
wrap.wipe_depth := $(call internal,wipe_dead_stack)
wrap.retries := $(call internal,shake256_finish)
wrap.changing_inputs := $(call internal,shake256_finish workspace_free)
wrap.timing_bit := getauxval $(call internal,shake256_finish)
wrap.batch_test := $(call internal,os_random)
wrap.soundness_test := $(call internal,os_random shake256_finish)
wrap.system_random := getrandom open read
wrap.resources_test := malloc free mmap munmap $(call internal,os_random)
wrap.tokens_test := madvise mlock getpid clock_gettime mmap munmap $(call internal,os_random shake256_finish)
wrap.x86_trace := $(wrap.constant_time) main close $(call internal,cpu_has)
libs.x86_trace := -lZydis
$(TESTS)/x86_trace $(TESTS)/x86_trace-planted: $(call test_objects,constant_time x86_stepper)
$(call test_objects,x86_stepper): FLAGS = $(TEST_FLAGS) -mgeneral-regs-only
$(TESTS)/library_kat: $(call objects,tests,programs/kat_drbg.c)
libs.liboqs_test := $(OQS_LIBS)
$(call test_objects,liboqs_test): $(OQS_DIR)/built

# Kernels: kernel_test+SET+BACKEND compares a backend's with ref's.

KERNEL_CALLS := $(call source,kernel_calls)
kernel_test_objects = $(call objects,kernels+$1+$2,$(call source,kernel_test)) \
    $(foreach b,$(sort $2 ref),$(call objects,kernels+$1+$b,$(KERNEL_CALLS)) $(call objects,lib,src/instances/uov/$1-$b.c)) \
    $(call objects,lib,$(filter utils/% %/hash_batch.c,$(LIB_SOURCES))) $(BUILD)/link.stamp
$(foreach s,$(UOV_SETS),$(LIB_COMPILATIONS:%=$(TESTS)/kernel_test+$s+%)): \
    $$(call kernel_test_objects,$$(word 2,$$(subst +, ,$$(@F))),$$(word 3,$$(subst +, ,$$(@F))))
	$(call link)

$(TESTS)/kernel_test-planted: $(call kernel_test_objects,Is,ref) $(call objects,kernels+Is+ref,$(call source,planted_solver))
	$(call link_test,,$(call internal,$(symbol.Is)_ref_solve))

$(BUILD)/fuzz/fuzz_backends: $(call kernel_objects,$(LIB_COMPILATIONS),$(KERNEL_CALLS))

# Windows

$(TESTS)/library_kat.exe: $(call objects,tests,programs/kat_drbg.c)
wrap.windows_pages := __imp_VirtualLock BCryptGenRandom
wrap.windows_rights := __imp_CreateFileW
$(TESTS)/windows_rights.exe: $(FILE_OBJECTS)

# Single instances

wrap.nist_safety := malloc free $(call internal,shake256_finish)
wrap.nist_timing_bit := $(wrap.timing_bit)
wrap.nist_residue := free
wrap.ov_failures := $(call internal,cpu_has aes_ctr_finish)
wrap.m4_incremental_test := $(call internal,shake256_absorb)
wrap.m4_secrets_test := $(call internal,shake256_finish wipe_dead_stack)

$(BUILD)/obj/fuzz-$(INSTANCE_NAME)/%.o: FLAGS = $(INSTANCE_FLAGS) -Iinclude -fsanitize-coverage=trace-cmp
$(INSTANCE_DIR)/fuzz_open: $(call objects,fuzz-$(INSTANCE_NAME),$(call source,fuzz_open)) $(INSTANCE_LIB)
	$(call link,-fsanitize=fuzzer $(INSTANCE_LIBS))

$(INSTANCE_DIR)/utils_test-openssl: $(call objects,openssl-$(INSTANCE_NAME),$(call source,utils_test)) $(INSTANCE_LIB)
	$(call link,$(OPENSSL_LIBS))

$(INSTANCE_DIR)/kernel_test: $(call objects,tests-$(INSTANCE_NAME),$(KERNEL_CALLS)) \
    $(call objects,kernels+$(SET)+ref,src/uov/ref/kernels.c $(KERNEL_CALLS))

# Key files, the command, the provider and the Python package

$(TESTS)/keyfile_test $(BUILD)/fuzz/keyfile_fuzz: $(KEYFILE_PARTS)
$(TESTS)/keyfile_copy$(EXE): $(call keyfile_library,keyfile)
libs.keyfile_copy := $(OPENSSL_LIBS)
libs.keyfile_test := $(OPENSSL_LIBS)
libs.keyfile_fuzz := $(OPENSSL_LIBS)

$(TESTS)/pqov_with_faults: $(call objects,cli,$(call source,cli_faults)) $(CLI_PARTS)
	$(call link_test,,fsync syncfs link rename open64 read pqov_signer_sign_final,$(OPENSSL_LIBS))

$(TESTS)/pqov_short_of_memory: $(call objects,cli,$(call source,cli_allocations)) $(CLI_PARTS)
	$(call link_test,,main,$(OPENSSL_LIBS))

$(TESTS)/pqov_with_max_path.exe: $(call test_objects,windows_max_path) $(CLI_PARTS)
	$(call link_test,,$(addprefix __imp_,CreateFileW FindFirstFileW DeleteFileW MoveFileExW),-municode $(OPENSSL_LIBS))

$(BUILD)/fuzz/cli_fuzz: $(filter-out %/cli_main.o,$(CLI_PARTS))
fuzz_flags.cli_fuzz := $(CLI_FLAGS)
wrap.cli_fuzz := report
libs.cli_fuzz := $(OPENSSL_LIBS)

$(BUILD)/fuzz/list_fuzz: $(filter-out %/cli_main.o,$(CLI_PARTS))
fuzz_flags.list_fuzz := $(CLI_FLAGS)
libs.list_fuzz := $(OPENSSL_LIBS)

libs.provider_test = $(shell $(PKG_CONFIG) --libs libssl libcrypto)

$(TESTS)/provider_reuse_test: $(PROVIDER_PARTS)
wrap.provider_reuse_test := $(addprefix pqov_signer_,new free sign sign_final) $(addprefix pqov_verifier_,new free verify verify_final)
libs.provider_reuse_test := $(OPENSSL_LIBS)

$(TESTS)/standin.so: $(call test_objects,provider_standin)
	$(call link,-shared $(OPENSSL_LIBS))

$(BUILD)/obj/preloaded/%.o: FLAGS = -Iprograms -Iutils -fvisibility=default
$(PYTHON_DIR)/scripted_random.so: $(call objects,preloaded,bindings/python/tests/scripted_random.c programs/kat_drbg.c)
	$(call link,-shared)

# These record the blocks that they free.
RECORDER := $(call test_objects,freed_blocks planted_wipe)
$(TESTS)/keyfile_residue: $(call test_objects,keyfile_residue) $(KEYFILE_PARTS)
$(TESTS)/provider_residue: $(call test_objects,provider_residue)
$(TESTS)/pqov_residue: $(CLI_PARTS)
$(TESTS)/keyfile_residue $(TESTS)/provider_residue $(TESTS)/pqov_residue: $(RECORDER)
	$(call link_test,,free CRYPTO_clear_free,$(OPENSSL_LIBS))

$(TESTS)/forgetful/$(notdir $(PROVIDER)): $(call test_objects,planted_wipe) $(PROVIDER_PARTS)
	$(call link_test,,CRYPTO_clear_free,$(call module_flags,OSSL_provider_init) $(OPENSSL_LIBS))
