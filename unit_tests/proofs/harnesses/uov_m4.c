/* UOV over the portable loops of the m4 backend, without a heap. */
#include "uov/kernels.h"

#include "contracts/evaluation.h"
#include "contracts/kernels.h"
#include "contracts/uov.h"

#include "uov/m4/m4_derive.c"
#include "uov/m4/m4_sign.c"
#include "uov/m4/m4_verify.c"
#include "uov/m4/m4_words.c"

#include "contracts/m4_words.h"

#include "uov_core.h"
#include "uov_kernels.h"

#define ENTRIES(array, count) SPAN((uint8_t *)(array), (count) * sizeof(padded_entry))
#define TABLES(work) ENTRIES((work)->tables, OIL_TABLES * 16)
#define SUMS_OF(work) ENTRIES((work)->sums, UOV_M)
#define IS_ENTRY(g) (g >= GROUP || INPUT(entries[g], UOV_ENTRY_BYTES))

/*@ requires \valid(ENTRIES(tables, ELEMENT_NIBBLES * 16)) && \initialized(ENTRIES(row, 1));
    assigns *ENTRIES(tables, ELEMENT_NIBBLES * 16) \from \nothing;
    ensures \initialized(ENTRIES(tables, ELEMENT_NIBBLES * 16)); */
static void set_tables(padded_entry tables[ELEMENT_NIBBLES][16], const padded_entry *row);

/*@ requires \valid(work) && \initialized(TABLES(work)) && \initialized(SUMS_OF(work));
    requires READABLE(entries, GROUP) && IS_ENTRY(0) && IS_ENTRY(1) && IS_ENTRY(2) && IS_ENTRY(3);
    assigns *SUMS_OF(work) \from \nothing;
    ensures \initialized(SUMS_OF(work)); */
static void add_group(product_work *work, const uint8_t *const entries[GROUP]);

/*@ requires SUM(row, UOV_M_ROW_BYTES) && \valid(work) && \initialized(SUMS_OF(work));
    assigns *SPAN(row, UOV_M_ROW_BYTES), *SUMS_OF(work) \from \nothing;
    ensures WRITTEN(row, UOV_M_ROW_BYTES) && \initialized(SUMS_OF(work)); */
static void move_sums(uint8_t *row, product_work *work);

/*@ requires SUM(P3, UOV_P3_BYTES) && INPUT(T, UOV_M_ROW_BYTES) && INPUT((uint8_t *)oil, sizeof(*oil));
    assigns *SPAN(P3, UOV_P3_BYTES) \from \nothing;
    ensures WRITTEN(P3, UOV_P3_BYTES); */
static void add_to_p3(uint8_t *P3, const uint8_t *T, const padded_entry *oil);

ANY_BYTES(any_T, UOV_M_ROW_BYTES);
extern const padded_entry any_oil_row;

void prove_derivation_steps(void) {
    const uint8_t *entries[GROUP] = {any_entry, any_entry};
    product_work *work = NEW(product_work);
    set_tables(allocated(ELEMENT_NIBBLES * sizeof work->tables[0]), &any_oil_row);
    fill((uint8_t *)work->sums, sizeof work->sums);
    move_sums(filled(UOV_M_ROW_BYTES), work);
    fill((uint8_t *)work->sums, sizeof work->sums);
    fill((uint8_t *)work->tables, sizeof work->tables);
    entries[GROUP - 2] = entries[GROUP - 1] = any_entry;
    add_group(work, entries);
    add_to_p3(filled(UOV_P3_BYTES), any_T, &any_oil_row);
    Frama_C_show_each_end();
}
