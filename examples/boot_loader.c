/* A boot loader's check of a firmware image, in little RAM and with a glitch in mind.
 *
 *     boot_loader FUSES FLASH
 *
 * The device trusts only the key's 32-byte fingerprint, burnt into its fuses. Its external flash holds the
 * signature, the raw public key and the firmware, in that order. Here two files stand in for them.
 * Exits with 0 if the firmware may run, 1 if it may not, 2 if a file cannot be read, and 3 after a glitch. */
#if __has_include("pqov_firmware.h")
#include "pqov_firmware.h"
#else
#include "incremental.h"
#endif

#include <stdio.h>

#define PAGE_BYTES 256

static __attribute__((noinline)) void feed(crypto_sign_verifier *verifier, FILE *flash,
                                           const uint8_t *fingerprint) {
    uint8_t page[PAGE_BYTES > CRYPTO_BYTES ? PAGE_BYTES : CRYPTO_BYTES];

    size_t len = fread(page, 1, CRYPTO_BYTES, flash);
    crypto_sign_verify_init(verifier, page, len, fingerprint);

    for (size_t left = CRYPTO_PUBLICKEYBYTES; left > 0 && len > 0; left -= len) {
        len = fread(page, 1, left < PAGE_BYTES ? left : PAGE_BYTES, flash);
        crypto_sign_verify_key(verifier, page, len);
    }
    while ((len = fread(page, 1, PAGE_BYTES, flash)) > 0) {
        /* A device would copy the page to internal memory here, and later run that copy: external flash can
         * answer a second read differently. */
        crypto_sign_verify_message(verifier, page, len);
    }
}

/* A skipped instruction can defeat one test, or lead here from the code that lies before. So the tests are in
 * here, and each reads the verdict anew. A device would jump to the firmware where this prints.
 *
 * A skip can also send the core to a stray address. So a device must keep the firmware from being executed,
 * with its memory protection unit, and allow it only inside the first test below. */
static __attribute__((noinline)) int start_firmware(const volatile uint32_t *verdict) {
    int (*volatile start)(const char *) = NULL;
    if (*verdict == CRYPTO_ACCEPTED) {
        start = puts;
    }
    if (*verdict != CRYPTO_ACCEPTED) {
        return 0;
    }
    return start("The firmware is signed by the trusted key: starting it.") >= 0;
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

/* A device would have this in a header of the image. */
static size_t firmware_bytes(FILE *flash) {
    const long size = fseek(flash, 0, SEEK_END) == 0 ? ftell(flash) : 0;
    rewind(flash);
    return (size_t)size - CRYPTO_BYTES - CRYPTO_PUBLICKEYBYTES;
}

int main(int argc, char **argv) {
    volatile uint32_t verdict = CRYPTO_REFUSED;
    crypto_sign_verifier verifier;
    uint8_t fingerprint[CRYPTO_FINGERPRINTBYTES];
    uint8_t fingerprint_again[CRYPTO_FINGERPRINTBYTES];
    if (argc != 3) {
        fputs("usage: boot_loader FUSES FLASH\n", stderr);
        return 2;
    }
    if (!read_fuses(fingerprint, argv[1]) || !read_fuses(fingerprint_again, argv[1])) {
        fprintf(stderr, "boot_loader: %s is not a readable file of 32 bytes\n", argv[1]);
        return 2;
    }
    FILE *flash = fopen(argv[2], "rb");
    if (flash != NULL) {
        /* The verdict gets a length and a fingerprint of its own. A glitch in feed can end a loop early or
         * spoil a pointer, and must not spoil these in the same way. */
        const size_t firmware_len = firmware_bytes(flash);
        feed(&verifier, flash, fingerprint);
        verdict = crypto_sign_verify_verdict(&verifier, fingerprint_again, firmware_len);
    }
    const int failed = flash == NULL || ferror(flash);
    if ((flash != NULL && fclose(flash) != 0) || failed) {
        fprintf(stderr, "boot_loader: cannot read %s\n", argv[2]);
        return 2;
    }
    if (start_firmware(&verdict)) {
        return 0;
    }
    fputs(verdict == CRYPTO_REFUSED ? "The firmware is refused.\n" : "A glitch: the firmware is refused.\n",
          stdout);
    return verdict == CRYPTO_REFUSED ? 1 : 3;
}
