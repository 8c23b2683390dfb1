//! A file that a command writes.

use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use ph_record::{Error, Playback, Recording, verify};
use ph_recording::{MatchFormat, Summary};
use tempfile::NamedTempFile;

use crate::{INTERRUPTED, name_of, on_stop};

/// How much of an old file is looked at, to tell who made it. A long clip's index comes before its mark.
const START_BYTES: u64 = 1 << 22;

/// What an output may replace, beside an empty file.
#[derive(Clone, Copy)]
pub enum Kind {
    /// What can be made again: a scene, a match between bots, or a cut of one of the inputs.
    Recording,
    /// An earlier output, which the function knows by its start. Its name must have this ending.
    Other(&'static str, fn(&[u8]) -> bool),
    /// Nothing at all.
    New,
}

impl Kind {
    /// A picture, a clip or a page, which has [`ph_content::MAKER`] in it.
    pub fn marked(ending: &'static str) -> Self {
        let mark = |start: &[u8]| String::from_utf8_lossy(start).contains(ph_content::MAKER);
        Self::Other(ending, mark)
    }
}

/// Refuses to write over anything but an earlier output of the same kind: a slip must not cost somebody
/// their map, their settings or their match.
pub fn check_place(path: &Path, kind: Kind, inputs: &[PathBuf]) -> Result<()> {
    check(path, kind, inputs).with_context(|| name_of(path))
}

fn check(path: &Path, kind: Kind, inputs: &[PathBuf]) -> Result<()> {
    let is_a_folder = name_of(path).ends_with(std::path::is_separator) || path.is_dir();
    ensure!(!is_a_folder, "this is a folder; name a file");
    let folder = path.parent().filter(|folder| !folder.is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "there is no such folder");
    if let Ok(old) = path.metadata() {
        ensure!(!matches!(kind, Kind::New), "it exists already; choose another name");
        ensure!(old.is_file(), "this is a device; name a file");
        if let Some(why) = reason_to_keep(path, kind, inputs).filter(|_| old.len() > 0) {
            bail!("{why}, so it is left as it is; choose another name");
        }
    }
    if let Kind::Other(wanted, _) = kind {
        let ends_so = path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
        ensure!(ends_so, "its name must end in .{wanted}");
    }
    Ok(())
}

fn reason_to_keep(path: &Path, kind: Kind, inputs: &[PathBuf]) -> Option<String> {
    if inputs.iter().any(|input| same_file::is_same_file(input, path).unwrap_or(false)) {
        return Some("this file is being read".into());
    }
    let why = match (ph_recording::open(path), kind) {
        (Err(Error::Io(error)), _) => return Some(format!("this file cannot be read ({error})")),
        (Err(Error::NotARecording), Kind::Other(_, is_an_output)) => {
            let mut start = Vec::new();
            File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start)).ok();
            (!is_an_output(&start)).then_some("this file is not one that this command made")?
        }
        (Err(Error::NotARecording), _) => "this file is not a recording",
        (_, Kind::Other(..)) => "this file is a recording",
        (Ok(old), _) if can_be_made_again(&old, inputs) => return None,
        _ => "this may be a match that people played",
    };
    Some(why.into())
}

fn can_be_made_again(recording: &Recording, inputs: &[PathBuf]) -> bool {
    // Damage may hide the people.
    let has_only_bots = |summary: Summary| {
        summary.damage.is_empty() && summary.players.values().all(|player| player.is_bot)
    };
    recording.header().is_scripted
        || Summary::read(recording).is_ok_and(has_only_bots)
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
pub struct Output {
    path: PathBuf,
    kind: Kind,
    pub draft: NamedTempFile,
}

impl Output {
    pub fn new(path: &Path, kind: Kind, inputs: &[PathBuf]) -> Result<Self> {
        check_place(path, kind, inputs)?;
        // Through a link, it is the file at the other end that is meant.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        let folder = path.parent().unwrap_or(Path::new(""));
        // Made as any file is, and not for its owner's eyes alone.
        let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft));
        let draft = draft.with_context(|| name_of(&path))?;
        remove_if_interrupted(draft.path());
        Ok(Self { path, kind, draft })
    }

    /// An output whose bytes are all at hand.
    pub fn write(path: &Path, kind: Kind, bytes: &[u8]) -> Result<File> {
        let mut output = Self::new(path, kind, &[])?;
        std::io::Write::write_all(&mut output.draft, bytes).with_context(|| name_of(path))?;
        output.keep()
    }

    /// Gives the file, still open at its end.
    pub fn keep(self) -> Result<File> {
        let kept = match self.kind {
            Kind::New => ph_store::put_in_free_place(self.draft, &self.path),
            _ => ph_store::put_in_place(self.draft, &self.path),
        };
        kept.with_context(|| name_of(&self.path))
    }
}

fn remove_if_interrupted(draft: &Path) {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    let drafts = || DRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
    drafts().push(draft.into());
    // This fails if Ctrl+C is handled already: here, or by a command that ends in good order.
    on_stop(move || {
        drafts().iter().for_each(|draft| _ = std::fs::remove_file(draft));
        std::process::exit(INTERRUPTED);
    })
    .ok();
}
