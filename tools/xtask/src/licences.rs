//! The notices that the libraries' licences ask to have passed on with a program.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use serde::Deserialize;

use crate::cargo::{WASM, output_of};

const NOTICES: [&str; 5] = ["licen", "copying", "copyright", "notice", "unlicense"];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    /// `None` for our own.
    source: Option<String>,
    manifest_path: PathBuf,
}

/// For all that is linked into these packages or the browser client. A text that many share is given once.
pub(crate) fn of(packages: &[&str]) -> Result<String> {
    let cargo = |words: String| output_of(Command::new("cargo").args(words.split(' ')));
    let tree = "tree --locked --edges normal,no-proc-macro --prefix none --format {p}";
    let linked = cargo(format!("{tree} --package {}", packages.join(" --package ")))?
        + &cargo(format!("{tree} --package ph-client --target {WASM}"))?;
    let linked: BTreeSet<&str> = linked.lines().collect();
    let all: Metadata =
        serde_json::from_str(&cargo("metadata --locked --format-version 1".into())?)?;

    let mut list =
        String::from("Prop Hunt is built on these libraries. Their source is on crates.io.\n\n");
    let mut users_of_texts = BTreeMap::<String, Vec<&str>>::new();
    for package in all.packages.iter().filter(|package| package.source.is_some()) {
        let label = format!("{} v{}", package.name, package.version);
        if linked.contains(label.as_str()) {
            writeln!(list, "{label}: {}", package.license.as_deref().unwrap_or("see below"))?;
            for text in notices_in(&package.manifest_path.with_file_name(""))? {
                users_of_texts.entry(text).or_default().push(&package.name);
            }
        }
    }
    for (text, users) in users_of_texts {
        write!(list, "\n======== {}\n\n{text}", users.join(", "))?;
    }
    Ok(list)
}

fn notices_in(package: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    // The fonts have licences of their own, beside them.
    let files = [package.into(), package.join("fonts")].map(fs::read_dir).into_iter().flatten();
    for entry in files.flatten() {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_a_fonts = name.ends_with(".txt") && path.parent() != Some(package);
        if path.is_file() && (is_a_fonts || NOTICES.iter().any(|start| name.starts_with(start))) {
            texts.push(String::from_utf8_lossy(&fs::read(path)?).into());
        }
    }
    Ok(texts)
}
