//! The archive that people download, for the system that this runs on.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo::{build_programs, output_of, target_folder};
use crate::{licences, web};

/// Each with its package.
pub(crate) const PROGRAMS: [(&str, &str); 4] = [
    ("ph", "ph-client"),
    ("ph-server", "ph-server"),
    ("ph-replay", "ph-replay"),
    ("ph-map", "ph-map"),
];
/// These keep their places, so that the manual's links and examples hold.
const AS_THEY_ARE: [&str; 5] = ["README.md", "CHANGELOG.md", "LICENSE", "docs", "replays"];
/// Each shell, and what it expects before and after a program's name.
const SHELLS: [(&str, &str, &str); 4] =
    [("bash", "", ""), ("zsh", "_", ""), ("fish", "", ".fish"), ("powershell", "", ".ps1")];
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(crate) fn build() -> Result<()> {
    web::build()?;
    let packages = PROGRAMS.map(|(_, package)| package);
    let built = build_programs("release", &packages)?;

    let (name, out) = (format!("prop-hunt-{VERSION}-{OS}-{ARCH}"), target_folder().join("dist"));
    let folder = out.join(&name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    AS_THEY_ARE.iter().try_for_each(|path| copy(path.as_ref(), &folder.join(path)))?;
    copy(web::OUT.as_ref(), &folder.join("browser"))?;
    fs::write(folder.join("LIBRARIES.txt"), licences::of(&packages)?)?;
    for (program, _) in PROGRAMS {
        let file = format!("{program}{EXE_SUFFIX}");
        copy(&built.join(&file), &folder.join(&file))?;
        for (shell, before, after) in SHELLS {
            let script = output_of(Command::new(built.join(&file)).args(["--completions", shell]))?;
            fs::write(
                make_way(folder.join(format!("completions/{shell}/{before}{program}{after}")))?,
                script,
            )?;
        }
    }
    if OS == "macos" {
        bundle(&folder)?;
    }

    // Each system's own tar picks the format by this ending.
    let archive = format!("{name}.{}", if OS == "windows" { "zip" } else { "tar.gz" });
    output_of(Command::new("tar").args(["-caf", &archive, &name]).current_dir(&out))?;
    println!("{}", out.join(archive).display());
    Ok(())
}

/// macOS gives the microphone and the local network only to an app that says why it wants them.
fn bundle(folder: &Path) -> Result<()> {
    let app = folder.join("Prop Hunt.app");
    copy(&folder.join("ph"), &app.join("Contents/MacOS/ph"))?;
    let info = include_str!("../Info.plist").replace("{version}", VERSION);
    fs::write(app.join("Contents/Info.plist"), info)?;
    // With no signature at all, a download is called damaged and cannot be opened.
    output_of(Command::new("codesign").args(["--force", "--sign", "-"]).arg(app)).map(drop)
}

/// A file, or a folder with all that is in it and not hidden.
pub(crate) fn copy(from: &Path, to: &Path) -> Result<()> {
    if !from.is_dir() {
        fs::copy(from, make_way(to.into())?).with_context(|| from.display().to_string())?;
        return Ok(());
    }
    for entry in from.read_dir()? {
        let name = entry?.file_name();
        if !name.as_encoded_bytes().starts_with(b".") {
            copy(&from.join(&name), &to.join(&name))?;
        }
    }
    Ok(())
}

/// Makes the folders that lead to a file.
fn make_way(file: PathBuf) -> Result<PathBuf> {
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(file)
}
