//! `ledger/`: who was who in each recording, which itself names no player's id.
//!
//! Statistics come only from reading a recording back off the disk, and each player's file says how far
//! it has been counted. So counting again, after a crash or a restore, is always safe.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ph_net::Fingerprint;
use ph_record::Error;
use ph_recording::{Statistic, Statistics, Summary, tally};
use ph_rules::PlayerId;
use ph_store::{read_stored, write_stored};
use serde::{Deserialize, Serialize};

use super::listing;
use super::players::{Players, Records, RoundId};

/// Ends the name of a match's page until all of its rounds are in the players' files.
const OPEN: &str = "open.json";
const CLOSED: &str = "json";
/// So many pages outlast their recordings, in case the owner has only moved those for a while.
const SPARE_PAGES: usize = 1000;

/// How the stored statistics compare with the recordings.
#[derive(Debug, Default, PartialEq)]
pub struct Recount {
    pub faults: Vec<String>,
    /// Those who have played, and whose files have been deleted.
    pub without_a_file: Vec<Fingerprint>,
}

#[derive(Serialize, Deserialize)]
struct Page {
    /// A file's name among the replays.
    recording: PathBuf,
    seats: BTreeMap<PlayerId, Fingerprint>,
}

struct OpenPage {
    page: Page,
    is_saved: bool,
    rounds_counted: u32,
    progress: Progress,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    UpToDate,
    Owed { is_last: bool },
    Finished,
}

pub(super) struct Ledger {
    folder: PathBuf,
    replays: PathBuf,
    /// By the match's number.
    open: BTreeMap<u64, OpenPage>,
    latest: u64,
    /// The recording that each page names, for the pages that have been read for that.
    recordings: BTreeMap<u64, PathBuf>,
}

type Earned = Vec<(RoundId, Fingerprint, Statistics)>;

impl Ledger {
    /// `latest` is the last match that any player's file has counted.
    pub(super) fn open(folder: PathBuf, replays: PathBuf, latest: u64) -> Result<Self> {
        let mut ledger =
            Self { folder, replays, open: BTreeMap::new(), latest, recordings: BTreeMap::new() };
        ledger.latest = ledger.pages()?.last().map_or(latest, |(number, ..)| latest.max(*number));
        Ok(ledger)
    }

    /// Counts the pages that were left open, and every page of the players who have been `restored`.
    /// Gives what could not be read.
    pub(super) fn catch_up(
        &mut self,
        players: &mut Players,
        restored: &BTreeSet<Fingerprint>,
    ) -> Vec<anyhow::Error> {
        let pages = match self.pages() {
            Ok(pages) => {
                pages.into_iter().filter(|(_, is_open, _)| *is_open || !restored.is_empty())
            }
            Err(fault) => return vec![fault],
        };
        let count = |(number, is_open, path): (u64, bool, PathBuf)| {
            let set_aside = |fault: &std::io::Error| {
                _ = (fault.kind() == ErrorKind::InvalidData)
                    .then(|| fs::rename(&path, path.with_extension("damaged")))
            };
            let page: Page = read_stored(&path)
                .inspect_err(set_aside)?
                .context("a page of the ledger has gone")?;
            let is_wanted = |id: &Fingerprint| is_open || restored.contains(id);
            let may_lack_it =
                |id| players.records().get(id).is_none_or(|it| it.counted.0 <= number);
            let earned = if page.seats.values().any(|id| is_wanted(id) && may_lack_it(id)) {
                self.read(number, &page, 0)
            } else {
                Ok(Vec::new())
            };
            if is_open {
                let progress = match earned {
                    Ok(_) => Progress::Finished,
                    Err(_) => Progress::Owed { is_last: true },
                };
                self.open
                    .insert(number, OpenPage { page, is_saved: true, rounds_counted: 0, progress });
            }
            earned?
                .iter()
                .filter(|(_, id, _)| is_wanted(id))
                .for_each(|(round, id, earned)| _ = players.change(*id).count(*round, earned));
            anyhow::Ok(())
        };
        pages.map(count).filter_map(Result::err).collect()
    }

    pub(super) fn seat(
        &mut self,
        recording: &Path,
        seats: BTreeMap<PlayerId, Fingerprint>,
    ) -> Result<()> {
        let page = Page {
            recording: recording.file_name().context("a recording has a name")?.into(),
            seats,
        };
        let number = self.number_of(recording).unwrap_or(self.latest + 1);
        let (rounds_counted, progress) = self
            .open
            .get(&number)
            .map_or((0, Progress::UpToDate), |open| (open.rounds_counted, open.progress));
        self.open.insert(number, OpenPage { page, is_saved: false, rounds_counted, progress });
        self.latest = self.latest.max(number);
        Ok(())
    }

    /// A recording has more rounds to count, which may be its last.
    pub(super) fn owe(&mut self, recording: &Path, is_last: bool) {
        if let Some(open) = self.number_of(recording).and_then(|number| self.open.get_mut(&number))
        {
            open.progress = Progress::Owed { is_last };
        }
    }

    /// Gives the players whose statistics have grown, and what could not be read. That is tried again
    /// before any later match, since a player's file takes rounds only in order.
    pub(super) fn count(
        &mut self,
        players: &mut Players,
    ) -> (BTreeSet<Fingerprint>, Vec<anyhow::Error>) {
        let (mut grown, mut faults) = (BTreeSet::new(), Vec::new());
        for number in self.open.keys().copied().collect::<Vec<_>>() {
            let open = &self.open[&number];
            let Progress::Owed { is_last } = open.progress else { continue };
            let synced = self.sync(&open.page);
            match synced.and_then(|()| self.read(number, &open.page, open.rounds_counted)) {
                Ok(earned) => {
                    self.mark_counted(number, &earned, is_last);
                    for (round, id, earned) in earned {
                        grown.extend(players.change(id).count(round, &earned).then_some(id));
                    }
                }
                Err(fault) => faults.push(fault),
            }
        }
        (grown, faults)
    }

    fn mark_counted(&mut self, number: u64, earned: &Earned, is_last: bool) {
        // The disk works, so an earlier recording that has just failed has gone for good.
        for (_, earlier) in self.open.range_mut(..number) {
            earlier.progress = Progress::Finished;
        }
        if let Some(open) = self.open.get_mut(&number) {
            open.rounds_counted =
                earned.last().map_or(open.rounds_counted, |((_, last), ..)| *last);
            open.progress = if is_last { Progress::Finished } else { Progress::UpToDate };
        }
    }

    /// The system may still have a recording only in memory, and a power cut must not leave a round
    /// counted but gone.
    fn sync(&self, page: &Page) -> Result<()> {
        let path = self.replays.join(&page.recording);
        let synced = File::options().write(true).open(&path).and_then(|file| file.sync_all());
        synced.with_context(|| path.display().to_string())
    }

    /// Whether a recording has rounds that are not yet safe in the players' files.
    pub(super) fn needs(&self, recording: &Path) -> bool {
        self.number_of(recording).is_some()
    }

    pub(super) fn save(&mut self) -> Result<()> {
        for (number, open) in self.open.iter_mut().filter(|(_, open)| !open.is_saved) {
            write_stored(&path_of(&self.folder, *number, OPEN), &open.page)?;
            open.is_saved = true;
        }
        Ok(())
    }

    /// Call this only when every player's file is saved.
    pub(super) fn close_finished(&mut self) -> Result<()> {
        while let Some(number) = self
            .open
            .iter()
            .find(|(_, open)| open.progress == Progress::Finished)
            .map(|(number, _)| *number)
        {
            let [open, closed] = [OPEN, CLOSED].map(|ending| path_of(&self.folder, number, ending));
            fs::rename(&open, closed).with_context(|| open.display().to_string())?;
            self.open.remove(&number);
        }
        Ok(())
    }

    pub(super) fn recount(&self, players: &Players) -> Recount {
        let (mut fresh, mut faults) = (Records::new(), Vec::new());
        for (number, _, path) in
            self.pages().map_err(|fault| faults.push(format!("{fault:#}"))).unwrap_or_default()
        {
            let page = read_stored(&path)
                .map_err(anyhow::Error::from)
                .and_then(|page| page.context("a page of the ledger has gone"));
            match page.and_then(|page| self.read(number, &page, 0)) {
                Ok(earned) => earned.iter().for_each(|(round, id, earned)| {
                    _ = fresh.entry(*id).or_default().count(*round, earned)
                }),
                Err(fault) => faults.push(format!("{fault:#}")),
            }
        }
        for id in players.records().keys() {
            let (stored, counted) = (
                players.statistics(*id),
                fresh.get(id).map(|record| record.statistics.clone()).unwrap_or_default(),
            );
            let others =
                Statistic::ALL.iter().filter(|which| stored.get(**which) != counted.get(**which));
            faults.extend(others.map(|&which| {
                format!(
                    "{id}: {} is {}, and the recordings give {}",
                    which.key(),
                    stored.get(which),
                    counted.get(which)
                )
            }));
        }
        let without_a_file = fresh.into_keys().filter(|id| !players.records().contains_key(id));
        Recount { faults, without_a_file: without_a_file.collect() }
    }

    pub(super) fn forget(&mut self, id: Fingerprint) -> Result<()> {
        let unseat = |page: &mut Page| page.seats.extract_if(.., |_, own| *own == id).count() > 0;
        for open in self.open.values_mut() {
            open.is_saved &= !unseat(&mut open.page);
        }
        for (_, _, path) in self.pages()? {
            // A damaged page names nobody.
            let page = read_stored(&path).or_else(|fault| match fault.kind() {
                ErrorKind::InvalidData => Ok(None),
                _ => Err(fault),
            });
            if let Some(mut page) = page?
                && unseat(&mut page)
            {
                write_stored(&path, &page)?;
            }
        }
        Ok(())
    }

    /// The names of the recordings that this server made, each with its match's number.
    pub(super) fn numbers(&mut self) -> Result<BTreeMap<PathBuf, u64>> {
        for (number, _, path) in self.pages()? {
            if !self.recordings.contains_key(&number)
                && let Ok(Some(Page { recording, .. })) = read_stored(&path)
            {
                self.recordings.insert(number, recording);
            }
        }
        Ok(self.recordings.iter().map(|(number, name)| (name.clone(), *number)).collect())
    }

    /// Removes the oldest of the pages whose recordings have gone, so that they cannot pile up.
    pub(super) fn remove_spare_pages(&mut self) -> Result<()> {
        if self.pages()?.len() <= SPARE_PAGES {
            return Ok(());
        }
        let numbers = self.numbers()?;
        let is_spare = |(name, number): &(PathBuf, u64)| {
            !self.replays.join(name).exists() && !self.open.contains_key(number)
        };
        let mut spare: Vec<u64> =
            numbers.into_iter().filter(is_spare).map(|(_, number)| number).collect();
        spare.sort_unstable();
        for number in spare.into_iter().rev().skip(SPARE_PAGES) {
            let path = path_of(&self.folder, number, CLOSED);
            self.recordings.remove(&number);
            fs::remove_file(&path).with_context(|| path.display().to_string())?;
        }
        Ok(())
    }

    /// What each person earned in each finished round after the first so many, in order.
    fn read(&self, number: u64, page: &Page, rounds_counted: u32) -> Result<Earned> {
        if page.seats.is_empty() {
            return Ok(Vec::new());
        }
        let path = self.replays.join(&page.recording);
        let read = || {
            let (recording, mut earned) = (ph_recording::open(&path)?, Vec::new());
            let mut summary = Summary::read(&recording)?;
            // Damage is there to stay, but a read that failed may work next time.
            if let Some(failure) = summary.damage.drain(..).find(|it| matches!(it, Error::Io(_))) {
                return Err(failure.into());
            }
            for round in summary.rounds.iter().filter(|round| round.round > rounds_counted) {
                let people = tally(&recording, round)?
                    .into_iter()
                    .filter_map(|(player, counts)| Some((*page.seats.get(&player)?, counts)));
                earned.extend(people.map(|(id, counts)| ((number, round.round), id, counts)));
            }
            anyhow::Ok(earned)
        };
        read().with_context(|| format!("the rounds of {} cannot be counted", path.display()))
    }

    fn number_of(&self, recording: &Path) -> Option<u64> {
        let mut open = self.open.iter();
        open.find(|(_, open)| recording.file_name() == Some(open.page.recording.as_os_str()))
            .map(|(number, _)| *number)
    }

    /// Each page's number, whether it is open, and its file, in order.
    fn pages(&self) -> Result<Vec<(u64, bool, PathBuf)>> {
        let page = |path: PathBuf| {
            let (number, ending) = path
                .file_name()?
                .to_str()?
                .split_once('.')
                .filter(|(_, ending)| [OPEN, CLOSED].contains(ending))?;
            Some((number.parse().ok()?, ending == OPEN, path.clone()))
        };
        Ok(listing(&self.folder)?.into_iter().filter_map(page).collect())
    }
}

fn path_of(folder: &Path, number: u64, ending: &str) -> PathBuf {
    folder.join(format!("{number:09}.{ending}"))
}
