/* The access list that Windows is given for a new file, which Wine keeps only roughly. Linked with
 * CreateFileW wrapped. */
#include "check.h"
#include "whole_files.h"

#include <windows.h>

static int restricted;

static void check_owner_only(void *descriptor) {
    BOOL present, defaulted;
    ACL *list;
    ACCESS_ALLOWED_ACE *entry;
    SECURITY_DESCRIPTOR_CONTROL control;
    DWORD len;
    HANDLE token;
    TOKEN_USER user[16];
    CHECK(GetSecurityDescriptorControl(descriptor, &control, &len) && (control & SE_DACL_PROTECTED));
    CHECK(GetSecurityDescriptorDacl(descriptor, &present, &list, &defaulted) && present && list != NULL);
    CHECK(list->AceCount == 1 && GetAce(list, 0, (void **)&entry));
    CHECK(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) &&
          GetTokenInformation(token, TokenUser, user, sizeof user, &len));
    CHECK(entry->Header.AceType == ACCESS_ALLOWED_ACE_TYPE && EqualSid(&entry->SidStart, user->User.Sid));
}

extern __typeof__(&CreateFileW) __real___imp_CreateFileW;

static HANDLE look_and_create(LPCWSTR name, DWORD rights, DWORD sharing, SECURITY_ATTRIBUTES *security,
                              DWORD creation, DWORD flags, HANDLE model) {
    if (security->lpSecurityDescriptor != NULL) {
        check_owner_only(security->lpSecurityDescriptor);
        restricted++;
    }
    return __real___imp_CreateFileW(name, rights, sharing, security, creation, flags, model);
}

__typeof__(&CreateFileW) __wrap___imp_CreateFileW = look_and_create;

int main(void) {
    whole_file public_file = {.path = "public", .data = (const uint8_t *)"x", .len = 1};
    whole_file secret_file = {.path = "secret", .data = (const uint8_t *)"x", .len = 1, .secret = 1};
    CHECK(write_together(&public_file, 1, 0) == 0 && restricted == 0);
    CHECK(write_together(&secret_file, 1, 0) == 0 && restricted == 1);
    return 0;
}
