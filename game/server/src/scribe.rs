//! The log's way out, on a thread of its own, since a terminal or a pipe may stop taking it.

use std::time::Duration;

use crossbeam::channel::{self, Receiver, Sender};
use ph_host::Level;

const MOST_WAITING: usize = 4096;
const TIME_TO_FINISH: Duration = Duration::from_secs(2);

pub(crate) struct Scribe {
    lines: Sender<(Level, String)>,
    left_out: u64,
    finished: Receiver<()>,
}

impl Scribe {
    pub(crate) fn new(write: impl Fn(Level, &str) + Send + 'static) -> Self {
        let ((lines, waiting), (finish, finished)) =
            (channel::bounded::<(Level, String)>(MOST_WAITING), channel::bounded(1));
        std::thread::spawn(move || {
            waiting.iter().for_each(|(level, text)| write(level, &text));
            finish.send(())
        });
        Self { lines, left_out: 0, finished }
    }

    pub(crate) fn take(&mut self, lines: Vec<(Level, String)>) {
        let apology = |count| {
            (
                Level::Warning,
                format!("{count} lines are missing here, since nothing was reading the log"),
            )
        };
        if self.left_out > 0 && self.lines.try_send(apology(self.left_out)).is_ok() {
            self.left_out = 0;
        }
        self.left_out += lines
            .into_iter()
            .map(|line| u64::from(self.lines.try_send(line).is_err()))
            .sum::<u64>();
    }

    pub(crate) fn finish(self) {
        drop(self.lines);
        self.finished.recv_timeout(TIME_TO_FINISH).ok();
    }
}
