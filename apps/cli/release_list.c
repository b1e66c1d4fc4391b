/* Reads and writes checksum lists. */
#include "release.h"

#include <openssl/crypto.h>
#include <stdlib.h>
#include <string.h>

#define SIGNER "# signer: "
#define FOLDER "# folder: "
#define COMMENT "# comment: "
#define HEX_DIGITS "0123456789abcdefABCDEF"
#define BLANKS " \t"

/* What sha512sum escapes in a name, and with which letters. Our # lines have \t and \xNN as well. */
#define ESCAPED "\\\n\r"
#define LETTERS "\\nr"

static const char no_memory[] = "out of memory";
static const char malformed[] = "not a SHA-256 or SHA-512 checksum, as sha512sum or BSD's sha512 writes one";
static const char outside[] = "refused: the name is absolute, or climbs out with ..";

list_entry *list_append(checksum_list *list) {
    if (list->count == list->room) {
        size_t room = 2 * list->room + 64;
        list_entry *larger = realloc(list->entries, room * sizeof *larger);
        if (larger == NULL) {
            return NULL;
        }
        list->entries = larger;
        list->room = room;
    }
    list->entries[list->count] = (list_entry){0};
    return &list->entries[list->count++];
}

void list_clear(checksum_list *list) {
    for (size_t i = 0; list->text == NULL && i < list->count; i++) {
        free(list->entries[i].name);
    }
    free(list->entries);
    free(list->comment);
    free(list->text);
    *list = (checksum_list){0};
}

int compare_entries(const void *left, const void *right) {
    return strcmp(((const list_entry *)left)->name, ((const list_entry *)right)->name);
}

size_t common_folder(const char *folder, size_t len, const char *path) {
    size_t common = 0;
    for (size_t i = 0; i <= len && path[i] == (i < len ? folder[i] : '/'); i++) {
        common = path[i] == '/' ? i : common;
    }
    return common;
}

/* Writing */

/* Nothing here can fail half way, since the room is counted first. Each function gives the end of what it
 * wrote. */

static char *put(char *out, const char *text) {
    size_t len = strlen(text);
    memcpy(out, text, len + 1);
    return out + len;
}

static char *put_field(char *out, const char *label, const char *text) {
    return put(put_escaped(put(out, label), text), "\n");
}

size_t list_entry_bytes(const char *name) {
    size_t len = sizeof "\\  ./" + 2 * SHA512_BYTES + strlen(name);
    for (; (name = strpbrk(name, ESCAPED)) != NULL; name++) {
        len++;
    }
    return len;
}

static char *put_entry(char *out, const list_entry *entry) {
    char digits[2 * SHA512_BYTES + 1];
    to_hex(digits, entry->digest, entry->digest_len);
    /* To sha512sum a bare dash is standard input. */
    const char *name = is_dash(entry->name) ? "./-" : entry->name;
    out = put(put(put(out, strpbrk(name, ESCAPED) != NULL ? "\\" : ""), digits), "  ");
    for (; *name != '\0'; name++) {
        if (*name == '\\' || *name == '\n' || *name == '\r') {
            out = put(out, *name == '\n' ? "\\n" : *name == '\r' ? "\\r" : "\\\\");
        } else {
            *out++ = *name;
        }
    }
    return put(out, "\n");
}

char *list_print(size_t *len, const checksum_list *list, const keyring *signers, const char *comment,
                 const char *folder) {
    folder = folder[0] != '\0' ? folder : ".";
    size_t room =
        sizeof COMMENT + (comment != NULL ? escaped_room(comment) : 0) + sizeof FOLDER + escaped_room(folder);
    for (size_t i = 0; i < signers->count; i++) {
        room +=
            sizeof SIGNER " " + FINGERPRINT_DIGITS + strlen(keyfile_algorithm_name(&signers->keys[i].key));
    }
    for (size_t i = 0; i < list->count; i++) {
        room += list_entry_bytes(list->entries[i].name);
    }
    char *text = malloc(room), *out = text;
    if (text == NULL) {
        return NULL;
    }
    for (const trusted_key *signer = signers->keys; signer < signers->keys + signers->count; signer++) {
        out =
            put_field(put(put(out, SIGNER), signer->fingerprint), " ", keyfile_algorithm_name(&signer->key));
    }
    out = put_field(comment != NULL ? put_field(out, COMMENT, comment) : out, FOLDER, folder);
    for (size_t i = 0; i < list->count; i++) {
        out = put_entry(out, &list->entries[i]);
    }
    *len = (size_t)(out - text);
    return text;
}

/* Reading */

static int hex_pair(const char *digits) {
    int high = OPENSSL_hexchar2int((unsigned char)digits[0]);
    int low = high < 0 ? -1 : OPENSSL_hexchar2int((unsigned char)digits[1]);
    return low < 0 ? -1 : high << 4 | low;
}

/* In place. A backslash that starts no escape stays, and makes the result 0. */
static int unescape(char *text, int is_field) {
    static const char escaped[] = ESCAPED "\t";
    const char *letters = is_field ? LETTERS "t" : LETTERS;
    int sound = 1;
    char *out = text;
    while (*text != '\0') {
        const char *letter = text[0] == '\\' && text[1] != '\0' ? strchr(letters, text[1]) : NULL;
        if (letter != NULL) {
            *out++ = escaped[letter - letters];
            text += 2;
        } else if (is_field && text[0] == '\\' && text[1] == 'x' && hex_pair(text + 2) > 0) {
            *out++ = (char)hex_pair(text + 2);
            text += 4;
        } else {
            sound &= *text != '\\';
            *out++ = *text++;
        }
    }
    *out = '\0';
    return sound;
}

/* What follows the label, or NULL. */
static char *after(char *text, const char *label) {
    return strncmp(text, label, strlen(label)) == 0 ? text + strlen(label) : NULL;
}

/* Adds a line at *comment, and moves that to its end. */
static const char *parse_remark(checksum_list *list, char **comment, char *line) {
    char *value = after(line, SIGNER);
    if (value != NULL && strspn(value, "0123456789abcdef") == FINGERPRINT_DIGITS) {
        if (list->signer_count == MAX_SIGNATURES) {
            return "too many signers";
        }
        value[FINGERPRINT_DIGITS] = '\0';
        list->signers[list->signer_count++] = value;
        return NULL;
    }
    if (list->signer_count > 0 && (value = after(line, FOLDER)) != NULL) {
        if (list->folder != NULL || !unescape(value, 1)) {
            return "the folder is damaged, or stated twice";
        }
        tidy_path(list->folder = value);
        return leaves_folder(value) ? outside : NULL;
    }
    if (list->signer_count > 0 && (value = after(line, COMMENT)) != NULL) {
        unescape(value, 1);
    } else {
        value = line + 1 + strspn(line + 1, BLANKS);
    }
    *comment = put(put(*comment, value), "\n");
    return NULL;
}

/* DIGEST, a blank, perhaps a space or a star, and NAME. Gives the name, or NULL. */
static char *split_gnu(char **digits, size_t *count, char *line) {
    *digits = line;
    *count = strspn(line, HEX_DIGITS);
    char *name = line + *count;
    return *name == ' ' || *name == '\t' ? name + 1 + (name[1] == ' ' || name[1] == '*') : NULL;
}

/* TAG (NAME) = DIGEST, with or without the spaces. Gives the name, or NULL. */
static char *split_bsd(char **digits, size_t *count, char *line) {
    static const struct {
        const char *tag;
        size_t bytes;
    } tags[] = {{"SHA256", SHA256_BYTES},
                {"SHA512", SHA512_BYTES},
                {"SHA2-256", SHA256_BYTES},
                {"SHA2-512", SHA512_BYTES}};
    for (size_t i = 0; i < sizeof tags / sizeof *tags; i++) {
        char *name = after(line, tags[i].tag), *end = strrchr(line, ')');
        name = name == NULL || end == NULL ? NULL : after(name + strspn(name, BLANKS), "(");
        char *value = name == NULL ? NULL : after(end + 1 + strspn(end + 1, BLANKS), "=");
        if (value != NULL) {
            *end = '\0';
            *digits = value += strspn(value, BLANKS);
            *count = strspn(value, HEX_DIGITS);
            return *count == 2 * tags[i].bytes && value[*count + strspn(value + *count, BLANKS)] == '\0'
                       ? name
                       : NULL;
        }
    }
    return NULL;
}

static const char *parse_checksum(checksum_list *list, char *line) {
    int is_escaped = line[0] == '\\';
    line += is_escaped;
    char *digits = NULL;
    size_t count = 0;
    char *name = (line[0] == 'S' ? split_bsd : split_gnu)(&digits, &count, line);
    if (name == NULL || (count != 2 * SHA256_BYTES && count != 2 * SHA512_BYTES)) {
        return malformed;
    }
    if (is_escaped && !unescape(name, 0)) {
        return "the name has a backslash that starts no escape";
    }
    tidy_path(name);
    if (name[0] == '\0' || leaves_folder(name)) {
        return name[0] == '\0' ? "it names no file" : outside;
    }
    list_entry *entry = list_append(list);
    if (entry == NULL) {
        return no_memory;
    }
    entry->name = name;
    for (; entry->digest_len < count / 2; digits += 2) {
        entry->digest[entry->digest_len++] = (uint8_t)hex_pair(digits);
    }
    return NULL;
}

static const char *parse_lines(checksum_list *list, size_t *number, char **comment) {
    /* Older releases of sha512sum leave a CR in a name as it is, so it ends lines only where nothing else
     * does. */
    const char line_end = strchr(list->text, '\n') != NULL ? '\n' : '\r';
    for (char *rest = list->text, *line; (line = rest) != NULL;) {
        if ((rest = strchr(line, line_end)) != NULL) {
            *rest++ = '\0';
        }
        ++*number;
        size_t len = strlen(line);
        while (len > 0 && line[len - 1] == '\r') {
            line[--len] = '\0';
        }
        line += strspn(line, BLANKS);
        const char *problem = line[0] == '\0'  ? NULL
                              : line[0] == '#' ? parse_remark(list, comment, line)
                                               : parse_checksum(list, line);
        if (problem != NULL) {
            return problem;
        }
    }
    *number = 0;
    return list->count > 0 ? NULL : "lists no file";
}

const char *list_parse(checksum_list *out, size_t *line, const uint8_t *file, size_t len) {
    *out = (checksum_list){0};
    *line = 0;
    keyfile_bytes text;
    if (keyfile_to_utf8(&(keyfile_context){0}, &text, file, len) != KEYFILE_OK) {
        return no_memory;
    }
    int is_text = memchr(text.data, 0, text.len) == NULL;
    out->text = is_text ? calloc(text.len + 1, 1) : NULL;
    if (out->text != NULL) {
        memcpy(out->text, text.data, text.len);
    }
    /* Each line of the comment has lost its '#', which leaves room for its newline. */
    char *end = out->comment = out->text == NULL ? NULL : malloc(text.len + 1);
    keyfile_bytes_clear(&text);
    if (end == NULL) {
        return is_text ? no_memory : "not a checksum list: it is not text";
    }
    const char *problem = parse_lines(out, line, &end);
    if (end > out->comment) {
        end[-1] = '\0';
    } else {
        free(out->comment);
        out->comment = NULL;
    }
    return problem;
}
