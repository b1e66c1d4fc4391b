//! Compiles the files of src/sources.txt that the features and PQOV_BACKENDS keep.

use std::collections::BTreeSet;
use std::{env, fs, path::Path};

/// The scheme, and the set and the backend if it is for one, of a file in src/instances.
fn purpose(file: &str) -> Option<(&str, Option<&str>, Option<&str>)> {
    let (scheme, name) = file.strip_prefix("src/instances/")?.split_once(['/', '_'])?;
    let name = name.strip_suffix(".c")?;
    Some(match (scheme, name.rsplit_once('-')) {
        (_, Some(("kernels", backend))) => (scheme, None, backend.split('_').next()),
        ("uov", Some((set, backend))) => (scheme, set.split('-').next(), backend.split('_').next()),
        _ => (scheme, file.contains("/snova/").then_some(name), None),
    })
}

fn has_feature_of(scheme: &str, set: Option<&str>) -> bool {
    let features = env::var("CARGO_CFG_FEATURE").unwrap_or_default();
    features.split(',').filter_map(|name| name.split_once('-')).any(|(its_scheme, its_set)| {
        its_scheme == scheme && set.is_none_or(|set| set.eq_ignore_ascii_case(its_set))
    })
}

/// What follows PQOV_WITHOUT_ for the set that a file defines in its first line.
fn set_macro(text: &str) -> String {
    let option = text.split_whitespace().nth(1).expect("a set's file starts with a #define");
    option.trim_start_matches('_').replace("_SET", "")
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
    let files = list.lines().filter(|line| !line.starts_with('#'));
    assert!(
        has_feature_of("uov", None) || has_feature_of("snova", None),
        "pqov needs the feature of a parameter set, such as uov-is"
    );

    let all_backends: BTreeSet<_> = files.clone().filter_map(|file| purpose(file)?.2).collect();
    let named = env::var("PQOV_BACKENDS").unwrap_or_default();
    let backends: BTreeSet<_> = named.split([' ', ',']).filter(|name| !name.is_empty()).collect();
    assert!(backends.is_subset(&all_backends), "PQOV_BACKENDS is not valid. Choose from: {all_backends:?}");
    let is_kept = |name| backends.is_empty() || backends.contains(name) || name == "ref";

    let mut build = cc::Build::new();
    let mut left_out = BTreeSet::new();
    for file in files {
        match purpose(file) {
            Some((_, _, Some(backend))) if !is_kept(backend) => {
                left_out.insert(backend.to_owned());
            }
            Some((scheme, set, _)) if !has_feature_of(scheme, set) => {
                if set.is_some() {
                    left_out.insert(set_macro(&fs::read_to_string(root.join(file))?));
                }
            }
            _ => {
                build.file(root.join(file));
            }
        }
    }
    for name in left_out {
        build.define(&format!("PQOV_WITHOUT_{name}"), None);
    }
    let folders = [root.join("src"), root.join("utils"), root.join("include")];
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
