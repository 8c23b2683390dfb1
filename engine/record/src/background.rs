//! Writing off the tick thread.

use std::io::{self, Write};
use std::thread::{self, JoinHandle};

use crossbeam::channel::{self, Sender};

use crate::{Batch, Format, Writer};

/// A disk may stall for this many chunks, a few minutes of play, before the tick waits for it.
const QUEUED_BATCHES: usize = 128;

/// A [`Writer`] on its own thread, so that compression and the disk never delay a tick.
pub struct BackgroundWriter<F: Format, W> {
    queue: Sender<Batch<F>>,
    thread: JoinHandle<io::Result<W>>,
}

impl<F: Format, W: Write + Send + 'static> BackgroundWriter<F, W> {
    /// Starts the thread.
    pub fn spawn(mut writer: Writer<W>) -> io::Result<Self> {
        let (queue, batches) = channel::bounded::<Batch<F>>(QUEUED_BATCHES);
        let thread = thread::Builder::new().name("recorder".into()).spawn(move || {
            batches.into_iter().try_for_each(|batch| writer.append(&batch))?;
            writer.finish()
        })?;
        Ok(Self { queue, thread })
    }

    /// Queues the batches. Once a write has failed this ends the writer and gives that error.
    pub fn send(self, batches: impl IntoIterator<Item = Batch<F>>) -> io::Result<Self> {
        if batches.into_iter().all(|batch| self.queue.send(batch).is_ok()) {
            return Ok(self);
        }
        self.finish().and(Err(io::Error::other("the recorder's thread has stopped")))
    }

    /// Waits until all is written and the recording is marked complete.
    pub fn finish(self) -> io::Result<W> {
        drop(self.queue);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
