//! Who has a connection, and who loses theirs when there are too many.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

/// Beside those that the host is talking to, which it limits itself.
const MAX_STRANGERS: usize = 128;
/// A link that is alive has several heartbeats in this time.
const A_STRANGER_AFTER: Duration = Duration::from_secs(2);

struct Guest {
    ip: IpAddr,
    /// When the host last sent on its link.
    last_served: Option<Instant>,
    /// Dropping this ends the connection.
    _door: oneshot::Sender<()>,
}

/// By number, so the oldest first.
#[derive(Default)]
pub(super) struct Guests(BTreeMap<u64, Guest>);

impl Guests {
    /// A newcomer always gets in, so that those who connect and do nothing cannot keep others out.
    /// The address with the most strangers loses its oldest.
    pub(super) fn admit(&mut self, number: u64, ip: IpAddr) -> oneshot::Receiver<()> {
        let strangers = || {
            self.0.iter().filter(|(_, guest)| {
                guest.last_served.is_none_or(|last| last.elapsed() > A_STRANGER_AFTER)
            })
        };
        if strangers().count() >= MAX_STRANGERS {
            let mut counts = BTreeMap::<IpAddr, usize>::new();
            strangers().for_each(|(_, guest)| *counts.entry(guest.ip).or_default() += 1);
            let oldest = strangers()
                .rev()
                .max_by_key(|(_, guest)| counts[&guest.ip])
                .map(|(number, _)| *number);
            if let Some(number) = oldest {
                self.forget(number);
            }
        }
        let (_door, shown_out) = oneshot::channel();
        self.0.insert(number, Guest { ip, last_served: None, _door });
        shown_out
    }

    pub(super) fn trust(&mut self, number: u64) {
        self.0.entry(number).and_modify(|guest| guest.last_served = Some(Instant::now()));
    }

    pub(super) fn forget(&mut self, number: u64) {
        self.0.remove(&number);
    }
}
