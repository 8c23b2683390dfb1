//! Solo play's recordings and statistics, kept as a server keeps its own.

use std::path::PathBuf;

use anyhow::Result;
use ph_host::{Archive, Host, Level};
use ph_protocol::Notice;
use ph_recording::Statistics;
use ph_rules::PlayerId;
use ph_server::{Chore, Clerk, Fingerprint, Folders, Limits, News, Office};

use crate::session::Kept;
use crate::shell::Report;

/// Solo statistics belong to the folder, whatever becomes of the player's key.
const ME: Fingerprint = Fingerprint::NOBODY;

pub(crate) struct Logbook {
    archive: Archive,
    /// `None` if the statistics cannot be kept.
    office: Option<Office>,
    report: Report,
    pub kept: Kept,
    /// For the caller to drain.
    pub notices: Vec<Notice>,
}

fn folders(home: PathBuf) -> Folders {
    Folders { own: home.join("solo"), config: None, replays: home.join("replays"), content: home }
}

pub(crate) fn statistics() -> Result<Statistics> {
    Clerk::peek(&folders(ph_recording::home_folder()?), ME)
}

impl Logbook {
    /// Begins the recording of a match in which the player is `me`.
    pub(crate) fn open(
        home: std::io::Result<PathBuf>,
        host: &Host,
        me: PlayerId,
        report: Report,
    ) -> Self {
        let folders = home.map(folders);
        let mut archive =
            Archive::new(folders.as_ref().ok().map(|folders| folders.replays.clone()));
        archive.begin(host);
        let kept = match (&folders, archive.path()) {
            (Err(error), _) => Kept::Failed(format!("This match is not being recorded: {error}")),
            (_, path) => path.map_or(Kept::Later, |path| Kept::At(path.into())),
        };
        let mut logbook = Self { archive, office: None, report, kept, notices: Vec::new() };
        if let Some(Err(fault)) = folders.ok().map(|folders| logbook.open_office(folders, me)) {
            report(&format!("warning: this match does not count in your statistics: {fault:#}"));
        }
        logbook
    }

    fn open_office(&mut self, folders: Folders, me: PlayerId) -> Result<()> {
        let clerk = Clerk::open(folders, Limits::default())?;
        let so_far = clerk.people().get(ME).map(|person| person.statistics.clone());
        self.notices.push(Notice::Progress(so_far.unwrap_or_default()));
        let office = self.office.insert(Office::open(clerk)?);
        office.hand(Chore::Autosave);
        if let Some(path) = self.archive.path() {
            office.hand(Chore::Seat(path.into(), [(me, ME)].into()));
        }
        Ok(())
    }

    /// Up to the end of the last round.
    pub(crate) fn recording(&self) -> &[u8] {
        self.archive.released()
    }

    /// Call this after each tick.
    pub(crate) fn follow(&mut self, host: &mut Host) {
        self.archive.follow(host);
        if host.is_over() {
            self.finish(host);
        }
    }

    /// Takes in what the disk has done since the last call.
    pub(crate) fn catch_up(&mut self) {
        let counted = self.archive.gather().map(|path| Chore::Count(path, false));
        self.hand(counted);
        let news: Vec<News> = self.office.iter().flat_map(Office::news).collect();
        self.hear(news);
    }

    /// Writes out all that has been played, and waits until it is counted.
    pub(crate) fn close(&mut self, host: &mut Host) {
        self.finish(host);
        let (news, _) = self.office.take().map(Office::close).unwrap_or_default();
        self.hear(news);
    }

    fn finish(&mut self, host: &mut Host) {
        let counted = self.archive.finish(host).map(|path| Chore::Count(path, true));
        self.hand(counted);
    }

    fn hand(&self, chore: Option<Chore>) {
        if let Some((office, chore)) = self.office.as_ref().zip(chore) {
            office.hand(chore);
        }
    }

    fn hear(&mut self, news: Vec<News>) {
        if let Some((_, fault)) =
            self.archive.take_log().filter(|(level, _)| *level == Level::Error).last()
        {
            self.kept = Kept::Failed(ph_content::plain(&fault));
        }
        for news in news {
            match news {
                News::Counted(_, statistics) => self.notices.push(Notice::Progress(statistics)),
                News::Log(_, text) => {
                    (self.report)(&format!("warning: {}", ph_content::plain(&text)))
                }
                _ => {}
            }
        }
    }
}

#[test]
fn solo_statistics_of_format_1_are_still_the_players() {
    let stored = Clerk::peek(&folders("../../golden/archive/home-1".into()), ME).unwrap();
    assert_eq!(stored.get(ph_recording::Statistic::TimesFound), 1);
}
