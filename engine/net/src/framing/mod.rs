//! The layer just inside the encryption, which keeps a link alive and notices when it is not.

mod stream;
#[cfg(not(target_family = "wasm"))]
mod udp;

use std::time::Duration;

const TIME_OUT: Duration = Duration::from_secs(8);
const HEARTBEAT: Duration = Duration::from_millis(500);

/// What a link's datagrams go by. Both ends know which, so it is never sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carrier {
    /// They may be lost, doubled or reordered.
    #[cfg(not(target_family = "wasm"))]
    Udp,
    /// Such as a WebSocket. They may pile up on the way instead.
    Stream,
}

/// How much may be sent just now.
#[derive(PartialEq, Eq)]
pub(crate) enum Room {
    Plenty,
    StateAlone,
    None,
}

pub(crate) trait Framing: Send {
    fn room(&self, now: Duration) -> Room;
    /// Makes a packet of a payload, for [`take_packets`](Self::take_packets).
    fn wrap(&mut self, now: Duration, payload: Vec<u8>);
    /// A packet's payload, if it has one.
    fn unwrap(&mut self, now: Duration, packet: &[u8]) -> Option<Vec<u8>>;
    /// Makes a heartbeat if one is due. False once the other end has gone quiet.
    fn keep_alive(&mut self, now: Duration) -> bool;
    fn take_packets(&mut self) -> Vec<Vec<u8>>;
}

impl Carrier {
    pub(crate) fn framing(self, now: Duration) -> Box<dyn Framing> {
        match self {
            #[cfg(not(target_family = "wasm"))]
            Self::Udp => Box::new(udp::Laminar::new(now)),
            Self::Stream => Box::new(stream::Flow::new(now)),
        }
    }
}
