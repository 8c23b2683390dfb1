//! A clerk on a thread of its own.

use std::io;
use std::thread::{self, JoinHandle};

use crossbeam::channel::{self, Receiver, Sender};

use super::{Chore, Clerk, News};

pub struct Office {
    chores: Sender<Chore>,
    news: Receiver<News>,
    thread: JoinHandle<Result<(), String>>,
}

impl Office {
    pub fn open(mut clerk: Clerk) -> io::Result<Self> {
        let ((chores, waiting), (told, news)) = (channel::unbounded(), channel::unbounded());
        let work = move || {
            waiting
                .into_iter()
                .flat_map(|chore| clerk.work(chore))
                .for_each(|news| _ = told.send(news));
            clerk.close()
        };
        Ok(Self { chores, news, thread: thread::Builder::new().name("clerk".into()).spawn(work)? })
    }

    pub fn hand(&self, chore: Chore) {
        self.chores.send(chore).ok();
    }

    pub fn news(&self) -> impl Iterator<Item = News> {
        self.news.try_iter()
    }

    /// Waits until every chore is done, and gives the last news, and whether all is saved.
    pub fn close(self) -> (Vec<News>, bool) {
        drop(self.chores);
        let loss =
            self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).err();
        (
            self.news
                .try_iter()
                .chain(loss.clone().map(|loss| News::Log(ph_host::Level::Error, loss)))
                .collect(),
            loss.is_none(),
        )
    }
}
