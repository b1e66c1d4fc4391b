/* Fuzzes verification: a signature is accepted exactly if neither it nor its message was changed. */
#include "fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_input input = {data, size};
    const fixture *f = take_fixture(&input);
    size_t sig_len = f->sig_len;
    size_t msg_len = sizeof f->msg;
    uint8_t *sig = take_changed(&input, f->sig, &sig_len);
    uint8_t *msg = take_changed(&input, f->msg, &msg_len);

    /* Runs of equal elements, which random changes do not make, are a path of their own. */
    if (take_byte(&input) % 2 && sig_len > 0) {
        const size_t at = take_below(&input, sig_len);
        const size_t len = 1 + take_below(&input, sig_len - at);
        memset(sig + at, take_byte(&input), len);
    }
    const int sound =
        is_same(sig, sig_len, f->sig, f->sig_len) && is_same(msg, msg_len, f->msg, sizeof f->msg);
    const pqov_status expected = sound                   ? PQOV_OK
                                 : sig_len != f->sig_len ? PQOV_ERR_LENGTH
                                                         : PQOV_ERR_SIGNATURE;
    CHECK(pqov_verify(f->alg, sig, sig_len, msg, msg_len, f->pk, f->pk_len) == expected);

    pqov_stream *stream;
    const size_t split = take_below(&input, msg_len + 1);
    CHECK_OK(pqov_stream_init(&stream));
    CHECK_OK(pqov_stream_update(stream, msg, split));
    CHECK_OK(pqov_stream_update(stream, msg + split, msg_len - split));
    CHECK(pqov_verify_final(f->alg, sig, sig_len, stream, f->pk, f->pk_len) == expected);
    pqov_stream_free(stream);
    free(msg);
    free(sig);
    return 0;
}
