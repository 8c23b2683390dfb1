//! A recording that a command was given.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use ph_cli::{Verdict, name_of};
use ph_lockstep::{Simulation, Tick};
use ph_record::{Error, Playback, Recording};
use ph_recording::{MatchFormat, Summary};
use ph_review::{Review, Source, Tape};
use ph_rules::PropHunt;

pub(crate) struct Opened {
    /// The path, safe to print.
    pub name: String,
    pub recording: Arc<Recording>,
    pub summary: Arc<Summary>,
    has_spoken_of_the_track: Cell<bool>,
}

impl Opened {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let opened = Self::quietly(path)?;
        if let Some(warning) = opened.warning() {
            ph_cli::say!("warning: {warning}");
        }
        Ok(opened)
    }

    /// Leaves the [`warning`](Self::warning) to the caller.
    pub(crate) fn quietly(path: &Path) -> Result<Self> {
        let name = name_of(path);
        let recording = Arc::new(ph_recording::open(path).context(name.clone())?);
        let summary = Arc::new(Summary::read(&recording).context(name.clone())?);
        Ok(Self { name, recording, summary, has_spoken_of_the_track: Cell::new(false) })
    }

    pub(crate) fn warning(&self) -> Option<String> {
        let Self { name, recording, summary, .. } = self;
        let is_cut_short = !recording.is_complete() && summary.damage.is_empty();
        is_cut_short.then(|| {
            format!("{name} is incomplete: it stops at {}", summary.time_of(summary.last_tick))
        })
    }

    /// Says, once, that this build cannot re-simulate it, if that is so.
    pub(crate) fn mention_other_rules(&self) {
        if let Some(words) = self.other_rules()
            && !self.has_spoken_of_the_track.replace(true)
        {
            ph_cli::say!("warning: {words}");
        }
    }

    pub(crate) fn other_rules(&self) -> Option<String> {
        let recorded = self.recording.header().rules;
        (recorded != PropHunt::RULES).then(|| {
            format!(
                "{} was recorded under rules version {recorded}, and this build has {}, \
                 so this is read from its track",
                self.name,
                PropHunt::RULES
            )
        })
    }

    /// Puts the file's name on an error.
    pub(crate) fn named<T>(&self, result: Result<T, Error>) -> Result<T> {
        result.with_context(|| self.name.clone())
    }

    /// A playback that stands at `tick`.
    pub(crate) fn play_from(&self, tick: Tick) -> Result<Playback<MatchFormat>> {
        let mut playback = self.named(Playback::new(self.recording.clone()))?;
        self.named(playback.seek(tick))?;
        Ok(playback)
    }

    pub(crate) fn tape(&self, source: Source) -> Result<Tape> {
        self.mention_other_rules();
        self.named(Tape::new(self.recording.clone(), self.summary.clone(), source))
    }

    /// A review that stands at a moment which the user gave as a time.
    pub(crate) fn review_at(&self, tick: Tick) -> Result<Review> {
        self.check_reaches(tick)?;
        Review::new(self.tape(Source::Recorded)?, tick).context(self.name.clone())
    }

    /// Fails if there is no picture of the present tick, and says once if it is from the track.
    #[cfg(feature = "window")]
    pub(crate) fn check_shown(&self, review: &Review) -> Result<()> {
        match review.tape.notice(review.tick()) {
            Some(damage) if review.tape.view(review.tick()).is_none() => {
                anyhow::bail!("{}: {damage}", self.name)
            }
            Some(notice) if !self.has_spoken_of_the_track.replace(true) => {
                ph_cli::say!("warning: {}: {}", self.name, ph_content::plain(&notice))
            }
            _ => {}
        }
        Ok(())
    }

    /// Reports the parts that could not be read, after a command has shown the rest.
    pub(crate) fn report_damage(&self, damage: &[Error]) -> Verdict {
        for error in damage {
            ph_cli::say!("error: {}: {error}", self.name);
        }
        if damage.is_empty() { Verdict::Fine } else { Verdict::Unusable }
    }
}

/// Those in a folder, or else the file itself.
pub(crate) fn recordings_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let found = ph_recording::matches_in(path).with_context(|| name_of(path))?;
    ensure!(!found.is_empty(), "{}: there is no .rec file in this folder", name_of(path));
    Ok(found)
}
