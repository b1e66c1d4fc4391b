//! The part of pqov.h and of der.h that the crate uses.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};

pub type Alg = *const c_void;
pub type Status = c_int;

pub const DER_FOREIGN: Status = 2;
pub const VERIFIER_COMPRESS: c_uint = 1;

#[repr(C)]
pub struct DerKey {
    pub alg: Alg,
    pub pk: *const u8,
    pub sk: *const u8,
    pub form: c_int,
    pub round_assumed: c_int,
}

impl DerKey {
    /// In the default form.
    pub fn new(alg: Alg, pk: *const u8, sk: *const u8) -> Self {
        Self { alg, pk, sk, form: 0, round_assumed: 0 }
    }
}

unsafe extern "C" {
    pub fn pqov_der_read(out: *mut DerKey, secret: c_int, der: *const u8, len: usize, named: Alg) -> Status;
    pub fn pqov_der_write(out: *mut u8, room: usize, key: *const DerKey) -> usize;

    pub safe fn pqov_strerror(status: Status) -> *const c_char;
    pub safe fn pqov_backend() -> *const c_char;
    pub fn pqov_alg_by_name(name: *const c_char) -> Alg;
    pub fn pqov_alg_of_scheme(scheme: *const c_char, index: usize) -> Alg;
    pub fn pqov_alg_name(alg: Alg) -> *const c_char;
    pub fn pqov_alg_standing(alg: Alg) -> *const c_char;
    pub fn pqov_alg_meets_level(alg: Alg) -> c_int;
    pub fn pqov_public_key_bytes(alg: Alg) -> usize;
    pub fn pqov_secret_key_bytes(alg: Alg) -> usize;
    pub fn pqov_signature_bytes(alg: Alg) -> usize;
    pub fn pqov_seed_bytes(alg: Alg) -> usize;

    pub fn pqov_keypair(alg: Alg, pk: *mut u8, pk_len: usize, sk: *mut u8, sk_len: usize) -> Status;
    pub fn pqov_keypair_from_seed(
        alg: Alg,
        pk: *mut u8,
        pk_len: usize,
        sk: *mut u8,
        sk_len: usize,
        seed: *const u8,
        seed_len: usize,
    ) -> Status;
    pub fn pqov_public_key_from_secret(
        alg: Alg,
        pk: *mut u8,
        pk_len: usize,
        sk: *const u8,
        sk_len: usize,
    ) -> Status;
    pub fn pqov_fingerprint(alg: Alg, out: *mut u8, out_len: usize, pk: *const u8, pk_len: usize) -> Status;
    pub fn pqov_hazmat_sign_with_salt(
        alg: Alg,
        sig: *mut u8,
        sig_len: usize,
        msg: *const u8,
        msg_len: usize,
        sk: *const u8,
        sk_len: usize,
        salt: *const u8,
        salt_len: usize,
    ) -> Status;

    pub fn pqov_stream_init(out: *mut *mut c_void) -> Status;
    pub fn pqov_stream_update(stream: *mut c_void, piece: *const u8, piece_len: usize) -> Status;
    pub fn pqov_stream_free(stream: *mut c_void);

    pub fn pqov_signer_new(
        out: *mut *mut c_void,
        alg: Alg,
        sk: *const u8,
        sk_len: usize,
        flags: c_uint,
    ) -> Status;
    pub fn pqov_signer_sign(
        signer: *mut c_void,
        sig: *mut u8,
        sig_len: usize,
        msg: *const u8,
        msg_len: usize,
    ) -> Status;
    pub fn pqov_signer_sign_final(
        signer: *mut c_void,
        sig: *mut u8,
        sig_len: usize,
        stream: *const c_void,
    ) -> Status;
    pub fn pqov_signer_sign_many(
        signer: *mut c_void,
        sigs: *mut u8,
        sigs_len: usize,
        msgs: *const *const u8,
        msg_lens: *const usize,
        count: usize,
    ) -> Status;
    pub fn pqov_signer_free(signer: *mut c_void);

    pub fn pqov_verifier_new(
        out: *mut *mut c_void,
        alg: Alg,
        pk: *const u8,
        pk_len: usize,
        flags: c_uint,
    ) -> Status;
    pub fn pqov_verifier_verify(
        verifier: *const c_void,
        sig: *const u8,
        sig_len: usize,
        msg: *const u8,
        msg_len: usize,
    ) -> Status;
    pub fn pqov_verifier_verify_final(
        verifier: *const c_void,
        sig: *const u8,
        sig_len: usize,
        stream: *const c_void,
    ) -> Status;
    pub fn pqov_verifier_verify_many(
        verifier: *const c_void,
        valid: *mut u8,
        sigs: *const u8,
        sigs_len: usize,
        msgs: *const *const u8,
        msg_lens: *const usize,
        count: usize,
    ) -> Status;
    pub fn pqov_verifier_free(verifier: *mut c_void);
}

/// # Safety
/// `text` must be one of libpqov's constant strings.
pub unsafe fn constant(text: *const c_char) -> &'static str {
    // SAFETY: those end in a zero, and last as long as the program.
    unsafe { CStr::from_ptr(text) }.to_str().expect("libpqov's strings are ASCII")
}
