//! The OIDs of docs/file-formats.md, but for those of SNOVA's expanded secret keys.

use crate::Algorithm;

/// Whose OID it is, and so how a key is laid out under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// A secret key is in an OCTET STRING of its own, with its public key.
    Oqs,
    /// Both keys are as they are: Bouncy Castle's UOV, and libpqov's own OIDs.
    Bare,
    /// Each key is in an OCTET STRING of its own: Bouncy Castle's SNOVA.
    Wrapped,
}

pub struct Identity {
    pub algorithm: Algorithm,
    pub form: Form,
    /// The OID's encoding. `ObjectIdentifier` cannot hold an arc as long as a UUID.
    pub oid: Vec<u8>,
    /// Whether keys are written in this form. Of two rounds with one OID, this is the one that it stands for.
    pub is_default: bool,
}

const OQS: &[u128] = &[40 + 3, 9999];
const BOUNCY_CASTLE: &[u128] = &[40 + 3, 6, 1, 4, 1, 22554, 2];
const OWN: &[u128] = &[80 + 25, 335751728457222674723200592048286179799];

fn encode(arc: u128) -> impl Iterator<Item = u8> {
    (0..=arc.ilog2() / 7)
        .rev()
        .map(move |place| (arc >> (7 * place)) as u8 & 127 | if place > 0 { 128 } else { 0 })
}

/// Gives `take` every algorithm's name with the other fields of an `Identity`, whatever the features.
fn each_row(mut take: impl FnMut(String, Form, Vec<u8>, bool)) {
    let mut add = |name, form, root: &[u128], arcs: &[u128], is_default| {
        take(name, form, root.iter().chain(arcs).copied().flat_map(encode).collect(), is_default);
    };
    for (s, set) in (0..).zip(["Is", "Ip", "III", "V"]) {
        for (v, variant) in (0..).zip(["classic", "pkc", "pkc-skc"]) {
            for round in if set == "Is" { 3..=3 } else { 2..=3 } {
                let name = format!("uov-{set}-r{round}-{variant}").replace("Is-r3", "Is");
                add(name.clone(), Form::Oqs, OQS, &[9, 4 * v + s + 1, 1], round == 3);
                add(name.clone(), Form::Bare, BOUNCY_CASTLE, &[14, 3 * s + v + 1], round == 2);
                // After 1.87 its OIDs end in the round, and never stand for the other.
                for stated in if set == "Is" { 2..=3 } else { round..=round } {
                    add(name.clone(), Form::Bare, BOUNCY_CASTLE, &[14, 3 * s + v + 1, stated], false);
                }
            }
        }
    }
    for (x, set) in (1..).zip(["I-K", "I-B", "I-S", "III-K", "III-B", "III-S", "V-K", "V-B", "V-S"]) {
        add(format!("snova-{set}"), Form::Oqs, OQS, &[10, x, 3], true);
        add(format!("snova-{set}-aes"), Form::Bare, OWN, &[10 + x], true);
        add(format!("snova-{set}-aes"), Form::Wrapped, BOUNCY_CASTLE, &[11, 44 + x, 3], false);
    }
    for (name, x) in [("I-X", 10), ("I-X-aes", 20)] {
        add(format!("snova-{name}"), Form::Bare, OWN, &[x], true);
    }
    for (set, x) in [("24-5-4", 1), ("37-8-4", 17), ("60-10-4", 33)] {
        for (name, x) in [(format!("snova-{set}"), x), (format!("snova-{set}-shake"), x + 2)] {
            add(name.clone(), Form::Wrapped, BOUNCY_CASTLE, &[11, x], true);
            add(name, Form::Wrapped, BOUNCY_CASTLE, &[11, x, 2], false);
        }
    }
    for (name, x) in [("24-5-4", 1), ("24-5-4-shake", 2), ("37-8-4", 9), ("60-10-4", 11)] {
        add(format!("snova-{name}"), Form::Oqs, OQS, &[10, x, 1], false);
    }
}

/// Those of the algorithms of this build, the default ones first.
pub fn identities() -> Vec<Identity> {
    let mut rows = Vec::new();
    each_row(|name, form, oid, is_default| {
        rows.extend(name.parse().map(|algorithm| Identity { algorithm, form, oid, is_default }));
    });
    rows.sort_by_key(|row| !row.is_default);
    rows
}

#[test]
#[ignore = "needs PQOV_OID_TABLE, the output of unit_tests/bindings/oid_table.c"]
fn same_as_the_c_table() {
    let mut ours = std::collections::BTreeSet::new();
    each_row(|name, form, oid, is_default| {
        let hex: String = oid.iter().map(|byte| format!("{byte:02x}")).collect();
        ours.insert(format!("{name} {form:?} {hex} {is_default}"));
    });
    assert_eq!(ours, std::env::var("PQOV_OID_TABLE").unwrap().lines().map(String::from).collect());
}
