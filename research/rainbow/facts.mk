# Rainbow's sets, for `make ALG=`. They are not in src/sets.txt, so nothing else can have them.

RAINBOW_SETS := I III V
folder.rainbow := research/rainbow
routines.rainbow := openssl
ALG_SPELLINGS += rainbow-i:rainbow-I:classic rainbow-iii:rainbow-III:classic rainbow-v:rainbow-V:classic

define rainbow_facts
scheme.rainbow-$1 := rainbow
kernel_option.rainbow-$1 := RAINBOW_$1
warning.rainbow-$1 := Rainbow is broken. Never sign with it.
known_answers.rainbow-$1.classic := ../../research/rainbow/kat-digests.tsv rainbow-$1 classic 3
endef
$(foreach s,$(RAINBOW_SETS),$(eval $(call rainbow_facts,$s)))
