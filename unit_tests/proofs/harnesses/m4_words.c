/* The steps of the m4 backend's arithmetic, and for WP its loop over a vector of any length. */
#include "uov/m4/m4_words.c"
#include "any.h"

#include "contracts/m4_words.h"

ANY_BYTES(any_word, 4);
ANY_BYTES(any_step, 4 * STEP_WORDS);
extern const uint32_t any_words[BITS];

void prove_word_steps(void) {
    (void)load_word(any_word);
    add_word(filled(4), (uint32_t)any_number);
    set_multiples(allocated(sizeof any_words), (uint32_t)any_number);
    (void)scale_word((uint32_t)any_number, any_words);
    add_term((void *)filled(SUMS * sizeof(uint32_t)), any_step, (uint32_t)any_number);
    (void)elements_of(any_words);
    Frama_C_show_each_end();
}
