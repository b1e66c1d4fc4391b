# The timing experiment. It is a benchmark, since noise decides what it can see.

## make dudect [ALG=uov-Ip-r3] [SAMPLES=200000]      does the time of a call depend on the secret key?

$(eval $(call object_rule,dudect,-Isrc/lib -Iutils -Ibenchmark -Iunit_tests))

$(BUILD)/dudect: $(call objects,dudect,benchmark/dudect.c) $(STATIC_LIB)
	$(call link,-lm)

.PHONY: dudect
dudect: $(BUILD)/dudect
	@$< $(or $(ALG),uov-Ip-r3) $(or $(SAMPLES),200000)
