/* The tables of the m4 backend's key generation and verification, for every element in every place. */
#include "field_definition.h"

#include "uov/m4/m4_derive.c" /* NOLINT(bugprone-suspicious-include) */
#include "uov/m4/m4_verify.c" /* NOLINT(bugprone-suspicious-include) */

int main(void) {
    for (unsigned turn = 0; turn < 256; turn++) {
        padded_entry row;
        padded_entry tables[ELEMENT_NIBBLES][16];
        uint8_t products[ELEMENT_NIBBLES][16];
        for (size_t i = 0; i < sizeof row.bytes; i++) {
            row.bytes[i] = byte_at(i, turn);
        }
        set_tables(tables, &row);
        set_products_var(products, (uint8_t)(turn % UOV_Q));
        for (unsigned k = 0; k < ELEMENT_NIBBLES * 16; k++) {
            const unsigned factor = k % 16 << k / 16 * 4;
            CHECK(products[k / 16][k % 16] % UOV_Q == times(UOV_Q, turn % UOV_Q, factor));
            for (size_t i = 0; i < sizeof row.bytes; i++) {
                CHECK(tables[k / 16][k % 16].bytes[i] == byte_times(UOV_Q, row.bytes[i], factor));
            }
        }
    }
    printf("backend=%s\n", PQOV_STRING(PQOV_BACKEND_ID));
    return 0;
}
