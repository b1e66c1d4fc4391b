/* Runs examples/boot_loader.c on the fuses and the flash that are in the exchange. Its puts stands for the
 * jump to the firmware. */
#include "exchange.h"
#include "stdio.h"
#include "string.h"

struct guest_file {
    const uint8_t *bytes;
    size_t len, at;
};

static struct guest_file open_file;

FILE *fopen(const char *name, const char *mode) {
    (void)mode;
    const int is_flash = name[1] == 'l';
    open_file.bytes = is_flash ? exchange.signature : exchange.fingerprint;
    open_file.len = is_flash ? CRYPTO_BYTES + CRYPTO_PUBLICKEYBYTES + exchange.message_len : 32;
    open_file.at = 0;
    return &open_file;
}

/* Not with memcpy, since a skip in there would change the firmware before the boot loader has it. */
size_t fread(void *out, size_t size, size_t count, FILE *file) {
    typedef uint32_t __attribute__((may_alias)) word;
    (void)size;
    const uint8_t *in = file->bytes + file->at;
    const size_t len = count < file->len - file->at ? count : file->len - file->at;
    size_t i = 0;
    for (; ((uintptr_t)in | (uintptr_t)out) % 4 == 0 && i + 4 <= len; i += 4) {
        *(word *)((uint8_t *)out + i) = *(const word *)(in + i);
    }
    for (; i < len; i++) {
        ((uint8_t *)out)[i] = in[i];
    }
    file->at += len;
    return len;
}

int fgetc(FILE *file) {
    return file->at < file->len ? file->bytes[file->at++] : EOF;
}

int fseek(FILE *file, long offset, int from) {
    file->at = (from == SEEK_END ? file->len : 0) + (size_t)offset;
    return 0;
}

long ftell(FILE *file) {
    return (long)file->at;
}

void rewind(FILE *file) {
    file->at = 0;
}

int ferror(FILE *file) {
    return file != &open_file;
}

int fclose(FILE *file) {
    return ferror(file);
}

int fputs(const char *text, FILE *file) {
    (void)text;
    (void)file;
    return 0;
}

int fprintf(FILE *file, const char *format, ...) {
    return fputs(format, file);
}

__attribute__((section(".firmware"))) int puts(const char *text) {
    (void)text;
    board_exit(STARTED);
}

int main(int argc, char **argv);

int guest_main(void) {
    static char *const arguments[] = {"boot_loader", "fuses", "flash", NULL};
    return main(3, (char **)arguments);
}
