/* As much of stdio.h as examples/boot_loader.c needs, from files.c. */
#include <stddef.h>

typedef struct guest_file FILE;

#define EOF (-1)
#define SEEK_END 2
#define stdout NULL
#define stderr NULL

FILE *fopen(const char *name, const char *mode);
size_t fread(void *out, size_t size, size_t count, FILE *file);
int fgetc(FILE *file);
int fseek(FILE *file, long offset, int from);
long ftell(FILE *file);
void rewind(FILE *file);
int ferror(FILE *file);
int fclose(FILE *file);
int fputs(const char *text, FILE *file);
int fprintf(FILE *file, const char *format, ...);
int puts(const char *text);
