//! Solo play's recordings and statistics, kept as a server keeps its own.

use std::path::PathBuf;

use anyhow::Result;
use ph_host::{Archive, Host, Milestone};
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
    me: PlayerId,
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
        let kept = folders.as_ref().map_or_else(Kept::failed, |_| Kept::Later);
        let mut logbook = Self { archive, office: None, me, report, kept, notices: Vec::new() };
        if let Some(Err(fault)) = folders.ok().map(|folders| logbook.open_office(folders)) {
            report(&format!("warning: this match does not count in your statistics: {fault:#}"));
        }
        logbook.catch_up();
        logbook
    }

    fn open_office(&mut self, folders: Folders) -> Result<()> {
        let clerk = Clerk::open(folders, Limits::default())?;
        let so_far = clerk.people().get(ME).map(|person| person.statistics.clone());
        self.notices.push(Notice::Progress(so_far.unwrap_or_default()));
        let office = self.office.insert(Office::open(clerk)?);
        office.hand(Chore::Autosave);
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
            self.archive.finish(host);
        }
    }

    /// Takes in what the disk has done since the last call.
    pub(crate) fn catch_up(&mut self) {
        for milestone in self.archive.poll() {
            self.kept.follow(&milestone);
            match milestone {
                Milestone::Began(path) => self.hand(Chore::Seat(path, [(self.me, ME)].into())),
                Milestone::Round(path) => self.hand(Chore::Count(path, false)),
                Milestone::Finished(path) => self.hand(Chore::Count(path, true)),
                Milestone::Stalled(_) | Milestone::Resumed(_) => {}
            }
        }
        let news: Vec<News> = self.office.iter().flat_map(Office::news).collect();
        self.hear(news);
    }

    /// Writes out all that has been played, and waits until it is counted.
    pub(crate) fn close(&mut self, host: &mut Host) {
        self.archive.finish(host);
        self.catch_up();
        let (news, _) = self.office.take().map_or_default(Office::close);
        self.hear(news);
    }

    fn hand(&self, chore: Chore) {
        if let Some(office) = &self.office {
            office.hand(chore);
        }
    }

    fn hear(&mut self, news: Vec<News>) {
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
