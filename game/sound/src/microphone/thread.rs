//! The thread that holds the device. Opening and closing one are slow, so the frame does neither.

use std::thread;
use std::time::Duration;

use crossbeam::channel::{Receiver, RecvTimeoutError, Sender, TryRecvError, bounded};
use ph_voice::RATE;

use super::{Taken, system};
use crate::output::Failure;

/// It is short, since the last press of the key may not yet have let go of the device.
const RETRY_AFTER: Duration = Duration::from_millis(250);
/// About a second of speech. If the frame falls further behind, the rest is lost.
const BATCHES_MAX: usize = 100;

pub(super) struct Device {
    batches: Receiver<Taken>,
    /// It stands until samples come again.
    problem: Option<String>,
    /// The thread closes the device and ends when this is dropped.
    _lifeline: Sender<()>,
}

impl Device {
    pub(super) fn open() -> Self {
        let (report, batches) = bounded(BATCHES_MAX);
        let (_lifeline, holder) = bounded(0);
        let thread = thread::Builder::new().name("microphone".into());
        let problem = thread.spawn(move || run(&report, &holder)).err().map(cannot_open);
        Self { batches, problem, _lifeline }
    }

    pub(super) fn take(&mut self) -> Taken {
        let (mut samples, mut rate) = (Vec::new(), RATE);
        for batch in self.batches.try_iter() {
            match batch {
                Ok((more, their_rate)) => {
                    samples.extend(more);
                    (rate, self.problem) = (their_rate, None);
                }
                Err(problem) => {
                    samples.clear();
                    self.problem = Some(problem);
                }
            }
        }
        self.problem.clone().map_or(Ok((samples, rate)), Err)
    }
}

fn run(report: &Sender<Taken>, holder: &Receiver<()>) {
    while let Err(problem) = record(report, holder) {
        report.try_send(Err(problem)).ok();
        if holder.recv_timeout(RETRY_AFTER) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}

/// Records until the [`Device`] is dropped.
fn record(report: &Sender<Taken>, holder: &Receiver<()>) -> Result<(), String> {
    let mut input = system::Input::open().map_err(cannot_open)?;
    while holder.try_recv() == Err(TryRecvError::Empty) {
        let batch = input.record().map_err(|cause| format!("the microphone was lost ({cause})"))?;
        report.try_send(Ok(batch)).ok();
    }
    Ok(())
}

fn cannot_open(cause: impl Into<Failure>) -> String {
    format!("no microphone could be opened ({})", cause.into())
}
