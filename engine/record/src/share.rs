//! Sharing work out among threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The result of `work` for each item, in order. Up to `jobs` threads, this one among them, each
/// take the next item when they are free.
pub fn share_out<T: Sync, R: Send>(
    items: &[T],
    jobs: NonZeroUsize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let (next, (done, results)) = (AtomicUsize::new(0), crossbeam::channel::unbounded());
    let take_turns = || {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for (place, item) in places.map_while(|place| Some((place, items.get(place)?))) {
            done.send((place, work(item))).ok();
        }
    };
    let ended = crossbeam::scope(|scope| {
        (1..jobs.get().min(items.len())).for_each(|_| drop(scope.spawn(|_| take_turns())));
        take_turns();
    });
    ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    let mut results: Vec<_> = results.try_iter().collect();
    results.sort_unstable_by_key(|(place, _)| *place);
    results.into_iter().map(|(_, result)| result).collect()
}
