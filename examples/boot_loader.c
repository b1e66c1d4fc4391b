/* A boot loader's check of a firmware image, under a public key far larger than the RAM that it uses.
 *
 *     boot_loader FUSES FLASH
 *
 * The device trusts only the key's 32-byte fingerprint, burnt into its fuses. Its external flash holds the
 * signature, the raw public key and the firmware, in that order. Here two files stand in for them.
 * Exits with 0 if the firmware may run, 1 if it may not, and 2 if a file cannot be read. */
#include "incremental.h"

#include <stdio.h>

#define PAGE_BYTES 256

static int firmware_is_signed(const uint8_t *fingerprint, FILE *flash) {
    crypto_sign_verifier verifier;
    uint8_t page[PAGE_BYTES > CRYPTO_BYTES ? PAGE_BYTES : CRYPTO_BYTES];

    size_t len = fread(page, 1, CRYPTO_BYTES, flash);
    crypto_sign_verify_init(&verifier, page, len, fingerprint);

    for (size_t left = CRYPTO_PUBLICKEYBYTES; left > 0 && len > 0; left -= len) {
        len = fread(page, 1, left < PAGE_BYTES ? left : PAGE_BYTES, flash);
        crypto_sign_verify_key(&verifier, page, len);
    }
    while ((len = fread(page, 1, PAGE_BYTES, flash)) > 0) {
        /* A device would copy the page to internal memory here, and later run that copy: external flash can
         * answer a second read differently. */
        crypto_sign_verify_message(&verifier, page, len);
    }
    return crypto_sign_verify_final(&verifier) == 0;
}

static int read_fuses(uint8_t fingerprint[CRYPTO_FINGERPRINTBYTES], const char *name) {
    FILE *fuses = fopen(name, "rb");
    if (fuses == NULL) {
        return 0;
    }
    const size_t len = fread(fingerprint, 1, CRYPTO_FINGERPRINTBYTES, fuses);
    const int exact = len == CRYPTO_FINGERPRINTBYTES && fgetc(fuses) == EOF;
    return fclose(fuses) == 0 && exact;
}

int main(int argc, char **argv) {
    uint8_t fingerprint[CRYPTO_FINGERPRINTBYTES];
    if (argc != 3) {
        fputs("usage: boot_loader FUSES FLASH\n", stderr);
        return 2;
    }
    if (!read_fuses(fingerprint, argv[1])) {
        fprintf(stderr, "boot_loader: %s is not a readable file of 32 bytes\n", argv[1]);
        return 2;
    }
    FILE *flash = fopen(argv[2], "rb");
    const int accepted = flash != NULL && firmware_is_signed(fingerprint, flash);
    const int failed = flash == NULL || ferror(flash);
    if ((flash != NULL && fclose(flash) != 0) || failed) {
        fprintf(stderr, "boot_loader: cannot read %s\n", argv[2]);
        return 2;
    }
    puts(accepted ? "The firmware is signed by the trusted key: starting it." : "The firmware is refused.");
    return accepted ? 0 : 1;
}
