//! Solo play's recording and statistics, in a browser.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ph_host::{Archive, Host};
use ph_protocol::Notice;
use ph_record::Recording;
use ph_recording::{Statistics, Summary, tally};
use ph_rules::PlayerId;
use ph_store::{read_stored, write_stored};
use serde::{Deserialize, Serialize};

use crate::session::Kept;
use crate::shell::Report;

const PATH: &str = "solo.json";

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    statistics: Statistics,
}

pub(crate) struct Logbook {
    archive: Archive,
    me: PlayerId,
    report: Report,
    pub kept: Kept,
    /// For the caller to drain.
    pub notices: Vec<Notice>,
}

pub(crate) fn statistics() -> Result<Statistics> {
    Ok(read_stored::<Stored>(Path::new(PATH))?.unwrap_or_default().statistics)
}

impl Logbook {
    pub(crate) fn open(
        _: std::io::Result<PathBuf>,
        host: &Host,
        me: PlayerId,
        report: Report,
    ) -> Self {
        let mut archive = Archive::unthreaded(Some(PathBuf::new()));
        archive.begin(host);
        Self {
            archive,
            me,
            report,
            kept: Kept::Later,
            notices: statistics().map(Notice::Progress).into_iter().collect(),
        }
    }

    pub(crate) fn recording(&self) -> &[u8] {
        self.archive.released()
    }

    pub(crate) fn follow(&mut self, host: &mut Host) {
        if let Some(Err(fault)) = self.archive.follow(host).map(|(round, _)| self.count(round)) {
            (self.report)(&format!(
                "warning: this round does not count in your statistics: {fault:#}"
            ));
        }
        if host.is_over() {
            self.close(host);
        }
    }

    pub(crate) fn catch_up(&mut self) {
        for milestone in self.archive.poll() {
            self.kept.follow(&milestone);
        }
    }

    pub(crate) fn all_so_far(&mut self, host: &mut Host) -> &[u8] {
        self.archive.append(host.take_last_batches());
        self.catch_up();
        self.archive.written()
    }

    pub(crate) fn close(&mut self, host: &mut Host) {
        self.archive.finish(host);
        self.catch_up();
    }

    fn count(&mut self, round: u32) -> Result<()> {
        self.catch_up();
        let (recording, mut statistics) =
            (Recording::open(Cursor::new(self.recording().to_vec()))?, statistics()?);
        let earned = tally(
            &recording,
            Summary::read(&recording)?.round(round).context("it was not recorded")?,
        )?;
        earned.get(&self.me).into_iter().for_each(|earned| statistics.add(earned));
        self.notices.push(Notice::Progress(statistics.clone()));
        Ok(write_stored(Path::new(PATH), &Stored { statistics })?)
    }
}
