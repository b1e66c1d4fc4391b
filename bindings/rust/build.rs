//! Compiles the files of src/sources.txt, with the sets and backends that the features and PQOV_BACKENDS keep,
//! and the C that reads and writes keys as DER.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// The lines of src/choices.txt that are of one kind, each as its further words.
fn choices<'a>(text: &'a str, kind: &str) -> Vec<Vec<&'a str>> {
    text.lines()
        .filter_map(|line| line.strip_prefix(kind))
        .map(|rest| rest.split_whitespace().collect())
        .collect()
}

/// Link-time optimisation could leave secrets unwiped, and rustc cannot link gcc's. cc puts the environment's
/// flags after any of ours, and those of this variable last of all.
fn forbid_lto_in_cflags() {
    let name = format!("CFLAGS_{}", env::var("TARGET").expect("cargo names the target"));
    let mut flags = env::var_os(&name).unwrap_or_default();
    flags.push(" -fno-lto");
    // SAFETY: no other thread has been started.
    unsafe { env::set_var(name, flags) };
}

fn main() -> std::io::Result<()> {
    // Git for Windows checks a link out as a text file.
    let root = Path::new(if Path::new("c/src").is_dir() { "c" } else { "../.." });
    let list = fs::read_to_string(root.join("src/sources.txt"))?;
    let text = fs::read_to_string(root.join("src/choices.txt"))?;

    let features = env::var("CARGO_CFG_FEATURE").unwrap_or_default();
    let (kept_sets, other_sets): (Vec<_>, Vec<_>) =
        choices(&text, "set ").into_iter().partition(|set| features.split(',').any(|name| name == set[3]));
    assert!(!kept_sets.is_empty(), "pqov needs the feature of a parameter set, such as uov-is");

    let all_backends: Vec<_> = choices(&text, "backend ").iter().map(|backend| backend[0]).collect();
    let named = env::var("PQOV_BACKENDS").unwrap_or_default();
    let backends: Vec<_> = named.split([' ', ',']).filter(|name| !name.is_empty()).collect();
    assert!(
        backends.iter().all(|name| all_backends.contains(name)),
        "PQOV_BACKENDS is not valid. Choose from: {all_backends:?}"
    );
    let other_backends = all_backends.iter().filter(|name| !backends.is_empty() && !backends.contains(name));

    let mut build = cc::Build::new();
    build.files(list.lines().filter(|line| !line.starts_with('#')).map(|file| root.join(file)));
    for name in other_sets.iter().map(|set| &set[1]).chain(other_backends) {
        build.define(&format!("PQOV_WITHOUT_{name}"), None);
    }
    let der = PathBuf::from(if Path::new("c/der").is_dir() { "c/der" } else { "../../apps/keyfile/der" });
    for entry in fs::read_dir(&der)? {
        build.files(Some(entry?.path()).filter(|path| path.extension().is_some_and(|end| end == "c")));
    }
    let folders = [root.join("src"), root.join("utils"), root.join("include"), der];
    forbid_lto_in_cflags();
    // Fast in a debug build too, and without the link-time optimisation that rustc's flags could ask for.
    build.prefer_clang_cl_over_msvc(true).inherit_rustflags(false).std("c11").opt_level(3).debug(false);
    build.includes(&folders).compile("pqov");

    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo::rustc-link-lib=bcrypt");
    }
    println!("cargo::rerun-if-env-changed=PQOV_BACKENDS");
    for folder in folders {
        println!("cargo::rerun-if-changed={}", folder.display());
    }
    Ok(())
}
