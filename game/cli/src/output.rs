//! A file that a command writes.

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ph_record::{Error, Playback, Recording, verify};
use ph_recording::{MatchFormat, Summary};
use tempfile::NamedTempFile;

use crate::{INTERRUPTED, name_of, on_stop};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It may replace what can be made again: a match between bots, or a cut of one of the inputs.
    Recording,
    /// It may replace any recording, since a script's players count as people.
    Scripted,
    /// Its name must end in this, so it can replace only another of its kind.
    Other(&'static str),
}

/// Refuses to write over an input, or to put a recording in the place of any other file or the other
/// way round: a slip must not cost somebody their map or their match.
pub fn check_place(path: &Path, kind: Kind, inputs: &[PathBuf]) -> Result<()> {
    let name = name_of(path);
    ensure!(
        !name.ends_with(std::path::is_separator) && !path.is_dir(),
        "{name}: this is a folder; name a file"
    );
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "{name}: there is no such folder");
    check_what_is_there(path, kind, inputs)?;
    if let Kind::Other(wanted) = kind {
        ensure!(
            path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted)),
            "{name}: its name must end in .{wanted}"
        );
    }
    Ok(())
}

fn check_what_is_there(path: &Path, kind: Kind, inputs: &[PathBuf]) -> Result<()> {
    if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(());
    }
    let advice = "so it is left as it is; choose another name";
    let is_an_input =
        inputs.iter().any(|input| same_file::is_same_file(input, path).unwrap_or(false));
    ensure!(!is_an_input, "{}: this file is being read, {advice}", name_of(path));
    let opened = ph_recording::open(path);
    let is_a_recording = match &opened {
        Err(Error::Io(error)) => {
            bail!("{}: this file cannot be read ({error}), {advice}", name_of(path))
        }
        opened => !matches!(opened, Err(Error::NotARecording)),
    };
    let not = if is_a_recording { "" } else { "not " };
    ensure!(
        is_a_recording != matches!(kind, Kind::Other(_)),
        "{}: this file is {not}a recording, {advice}",
        name_of(path)
    );
    ensure!(
        kind != Kind::Recording || opened.is_ok_and(|old| can_be_made_again(&old, inputs)),
        "{}: this may be a match that people played, {advice}",
        name_of(path)
    );
    Ok(())
}

fn can_be_made_again(recording: &Recording, inputs: &[PathBuf]) -> bool {
    // Damage may hide the people.
    let has_only_bots = |summary: Summary| {
        summary.damage.is_empty() && summary.players.values().all(|player| player.is_bot)
    };
    Summary::read(recording).is_ok_and(has_only_bots)
        || inputs.iter().any(|whole| is_a_part_of(recording, whole).unwrap_or(false))
}

/// Whether `whole` has more, and all of `part` undamaged.
fn is_a_part_of(part: &Recording, whole: &Path) -> Result<bool, Error> {
    let (whole, first, last) = (ph_recording::open(whole)?, part.first_tick(), part.last_tick());
    let is_all_of_it = first == whole.first_tick() && last == whole.last_tick();
    if first < whole.first_tick() || is_all_of_it {
        return Ok(false);
    }
    verify::<MatchFormat>(&whole, first + 1..=last, NonZeroUsize::MIN)?;
    // A tick's hash follows from all the ticks before it.
    let mut playback = Playback::<MatchFormat>::new(whole.into())?;
    playback.seek(last)?;
    Ok(part.final_hash()? == Some(playback.runner().now().hash))
}

/// It is written beside its place and moved there when it is whole, so a failure loses nothing.
/// It takes over Ctrl+C, to tidy up, so a command can have only one.
pub struct Output {
    path: PathBuf,
    pub draft: NamedTempFile,
}

impl Output {
    pub fn new(path: &Path, kind: Kind, inputs: &[PathBuf]) -> Result<Self> {
        check_place(path, kind, inputs)?;
        let is_special = path.metadata().is_ok_and(|there| !there.is_file());
        ensure!(!is_special, "{}: this is a device; name a file", name_of(path));
        // Through a link, it is the file at the other end that is meant.
        let path = &path.canonicalize().unwrap_or_else(|_| path.into());
        let folder = path.parent().unwrap_or(Path::new(""));
        // Made as any file is, and not for its owner's eyes alone.
        let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft));
        let draft = draft.with_context(|| name_of(path))?;
        let leftover = draft.path().to_owned();
        on_stop(move || {
            std::fs::remove_file(&leftover).ok();
            std::process::exit(INTERRUPTED);
        })?;
        Ok(Self { path: path.into(), draft })
    }

    pub fn keep(self) -> Result<()> {
        ph_store::put_in_place(self.draft, &self.path).with_context(|| name_of(&self.path))
    }
}
