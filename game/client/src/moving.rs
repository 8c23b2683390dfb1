//! Taking the profile to another machine, or into a browser.

use std::io::{self, Read};
#[cfg(not(target_family = "wasm"))]
use std::{fs::File, path::Path};

use anyhow::Result;
use ph_player::ProfileExport;
#[cfg(not(target_family = "wasm"))]
use {anyhow::Context, ph_cli::name_of};

use crate::app::load_profile;

const KEEP_IT_SECRET: &str = "Whoever has that file can play as you, so keep it to yourself.";

/// Gives what to tell the player, as all of these do.
pub(crate) fn export() -> Result<String> {
    Ok(format!("Your profile is in {}. {KEEP_IT_SECRET}", hand_over(&load_profile()?.export())?))
}

pub(crate) fn import(file: impl Read) -> Result<String> {
    let arriving = ProfileExport::read(file)?;
    let mut profile = load_profile()?;
    let former = profile.import(arriving, hand_over)?;
    let who = match profile.name() {
        Some(name) => name.to_string(),
        None => format!("player {}", profile.key.fingerprint()),
    };
    let former = former.map(|place| format!(" The profile that was here is kept in {place}."));
    Ok(format!("You are {who}.{}", former.unwrap_or_default()))
}

/// Never writes over a file. Gives what to tell the player.
#[cfg(not(target_family = "wasm"))]
pub fn export_profile(path: &Path) -> Result<String> {
    ph_cli::check_place(path, ph_cli::Kind::Other("json"), &[])?;
    let name = name_of(path);
    anyhow::ensure!(!path.exists(), "{name}: there is such a file already; choose another name");
    ph_store::write_new(path, &load_profile()?.export().bytes()?)?;
    Ok(format!("Your profile is in {name}. {KEEP_IT_SECRET}"))
}

/// Gives what to tell the player.
#[cfg(not(target_family = "wasm"))]
pub fn import_profile(path: &Path) -> Result<String> {
    File::open(path).map_err(Into::into).and_then(import).with_context(|| name_of(path))
}

/// Gives where it has gone.
#[cfg(not(target_family = "wasm"))]
fn hand_over(export: &ProfileExport) -> io::Result<String> {
    let path = ph_recording::home_folder()?.join(export.file_name());
    ph_store::write_whole(&path, &export.bytes()?).map(|()| name_of(&path))
}

#[cfg(target_family = "wasm")]
fn hand_over(export: &ProfileExport) -> io::Result<String> {
    crate::window::download(&export.file_name(), &export.bytes()?);
    Ok(format!("your downloads, as {}", export.file_name()))
}
