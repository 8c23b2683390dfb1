//! Keeping the manual true: its reference comes from the programs, and its examples are run.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cargo::{build_programs, output_of};
use crate::dist::{PROGRAMS, copy};

const REFERENCE: &str = "docs/programs.md";
const PREFACE: &str = "# The programs

This is what `-h` prints, as `cargo xtask manual --write` copies it. `MAP` is a built-in id or a file,
and `TIME` is `m:ss`, `h:mm:ss` or seconds. `ph-sim` is for development, and is not in the archive.
";
const SAMPLE: &str = "replays/match.rec";

pub(crate) fn check(writes: bool) -> Result<()> {
    // With no packages named, this is the build that the tests have made already.
    let built = std::path::absolute(build_programs("dev", &[])?)?;
    let reference = reference(&built)?;
    if writes {
        fs::write(REFERENCE, &reference)?;
    }
    let is_fresh = fs::read_to_string(REFERENCE)?.lines().eq(reference.lines());
    ensure!(is_fresh, "{REFERENCE} is out of date; `cargo xtask manual --write` mends it");

    let mut pages = vec![PathBuf::from("README.md")];
    pages.extend(fs::read_dir("docs")?.flatten().map(|entry| entry.path()));
    let mut examples = 0;
    for page in pages.iter().filter(|page| page.extension().is_some_and(|own| own == "md")) {
        let text = fs::read_to_string(page)?;
        let checked = check_links(page, &text).and_then(|()| run_examples(&text, &built));
        examples += checked.with_context(|| page.display().to_string())?;
    }
    ensure!(examples > 0, "no example was found");
    println!("The reference and the links are right, and {examples} examples ran.");
    Ok(())
}

fn reference(built: &Path) -> Result<String> {
    let mut page = PREFACE.to_owned();
    for program in PROGRAMS.map(|(program, _)| program).into_iter().chain(["ph-sim"]) {
        let help =
            |command: &[&str]| output_of(Command::new(built.join(program)).args(command).arg("-h"));
        let whole = help(&[])?;
        write!(page, "\n## {program}\n\n```text\n{whole}```\n")?;
        let listed = whole.lines().skip_while(|line| *line != "Commands:").skip(1);
        for command in listed.map_while(|line| line.split_whitespace().next()) {
            if command != "help" {
                write!(page, "\n### {program} {command}\n\n```text\n{}```\n", help(&[command])?)?;
            }
        }
    }
    Ok(page)
}

fn check_links(page: &Path, text: &str) -> Result<()> {
    let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    for link in links.filter(|link| !link.contains("://")) {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let path = if file.is_empty() { page.into() } else { page.with_file_name("").join(file) };
        ensure!(path.exists(), "the link to {link} leads nowhere");
        let has_the_heading = |other: String| other.lines().any(|line| anchor_of(line) == anchor);
        let is_there = anchor.is_empty() || fs::read_to_string(path).is_ok_and(has_the_heading);
        ensure!(is_there, "the link to {link} leads to no heading");
    }
    Ok(())
}

fn anchor_of(line: &str) -> String {
    let heading = line.strip_prefix('#').unwrap_or_default().trim_start_matches(['#', ' ']);
    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect()
}

/// Runs, in order and in one folder, each line of a `sh` block that starts one of our programs. It must
/// exit 0, or as its comment says. With no display, `ph` gets only as far as its window.
fn run_examples(text: &str, built: &Path) -> Result<usize> {
    let folder = tempfile::tempdir()?;
    for place in [SAMPLE, "match.rec"] {
        copy(SAMPLE.as_ref(), &folder.path().join(place))?;
    }
    let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let script = blocks.collect::<String>().replace("\\\n", " ");
    let lines = script.lines().map(str::trim).filter(|line| line.starts_with("ph"));
    for line in lines.clone() {
        let (typed, comment) = line.split_once(" #").unwrap_or((line, ""));
        let mut words = typed.split_whitespace();
        let mut command = Command::new(built.join(words.next().unwrap_or_default()));
        command.args(words).current_dir(&folder).env("PH_HOME", folder.path());
        let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output()?;
        let said = String::from_utf8_lossy(&output.stderr);
        let is_right = match output.status.code() {
            Some(2) if typed.starts_with("ph ") => said.contains("there is no display"),
            code => code == Some(comment.contains("exits 1").into()),
        };
        ensure!(is_right, "`{typed}` ended with {}: {said}", output.status);
    }
    Ok(lines.count())
}
