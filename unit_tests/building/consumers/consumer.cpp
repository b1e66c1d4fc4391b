// Signs and verifies from C++, through an installed libpqov.
#include <pqov.h>

#include <iostream>
#include <vector>

int main() {
    const pqov_alg *alg = pqov_alg_by_name("uov-Is-pkc-skc");
    std::vector<uint8_t> pk(pqov_public_key_bytes(alg)), sk(pqov_secret_key_bytes(alg));
    std::vector<uint8_t> sig(pqov_signature_bytes(alg)), msg(3, 'x');
    pqov_status status = pqov_keypair(alg, pk.data(), pk.size(), sk.data(), sk.size());
    if (status == PQOV_OK) {
        status = pqov_sign(alg, sig.data(), sig.size(), msg.data(), msg.size(), sk.data(), sk.size());
    }
    if (status == PQOV_OK) {
        status = pqov_verify(alg, sig.data(), sig.size(), msg.data(), msg.size(), pk.data(), pk.size());
    }
    std::cout << pqov_version() << ' ' << pqov_strerror(status) << '\n';
    return status == PQOV_OK ? 0 : 1;
}
