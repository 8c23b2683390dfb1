//! A player's end: reaching one host.

use std::time::Duration;

use crate::datagram::{Datagram, MAX_DATAGRAM_BYTES};
use crate::{Carrier, Fingerprint, Keypair, Link};

const RESEND_AFTER: Duration = Duration::from_millis(120);
const GIVE_UP_AFTER: Duration = Duration::from_secs(6);
const MAX_MESSAGE_BYTES: usize = 16 << 20;

/// Why there is no link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum DialError {
    #[error("nothing answered")]
    Unreachable,
    #[error("the host has version {theirs}, and this is version {ours}")]
    Version { ours: u32, theirs: u32 },
    #[error("the host's key is {found}, not {expected}")]
    Key { expected: Fingerprint, found: Fingerprint },
    #[error("the host stopped answering")]
    Lost,
}

enum Stage {
    Hello,
    Opened(Box<snow::HandshakeState>),
    Linked(Box<Link>, Fingerprint),
}

/// Shakes hands with a host, and then holds the link to it.
pub struct Dialer {
    key: Keypair,
    version: u32,
    carrier: Carrier,
    expected: Option<Fingerprint>,
    began: Duration,
    stage: Stage,
    /// The latest step of the handshake and when it is next due, until the host shows that it came.
    repeat: Option<(Duration, Vec<u8>)>,
}

impl Dialer {
    /// With an `expected` key, a host that has another is refused before it learns who is calling.
    pub fn new(
        key: Keypair,
        version: u32,
        carrier: Carrier,
        expected: Option<Fingerprint>,
        now: Duration,
    ) -> Self {
        let repeat = Some((now, Datagram::Hello { version }.encode()));
        Self { key, version, carrier, expected, began: now, stage: Stage::Hello, repeat }
    }

    /// The link, once there is one.
    pub fn link(&mut self) -> Option<&mut Link> {
        if let Stage::Linked(link, _) = &mut self.stage { Some(link) } else { None }
    }

    /// The key that the host has proved it holds.
    pub fn host(&self) -> Option<Fingerprint> {
        if let Stage::Linked(_, fingerprint) = self.stage { Some(fingerprint) } else { None }
    }

    /// The datagrams of the handshake and the heartbeat that are due.
    pub fn update(&mut self, now: Duration) -> Result<Vec<Vec<u8>>, DialError> {
        let Some((due, datagram)) = &mut self.repeat else {
            return self.link().and_then(|link| link.keep_alive(now)).ok_or(DialError::Lost);
        };
        if now > self.began + GIVE_UP_AFTER {
            return Err(DialError::Unreachable);
        }
        if now < *due {
            return Ok(Vec::new());
        }
        *due = now + RESEND_AFTER;
        Ok(vec![datagram.clone()])
    }

    /// Takes in a datagram from the host's address, and gives its state if it has one.
    pub fn receive(&mut self, now: Duration, bytes: &[u8]) -> Result<Option<Vec<u8>>, DialError> {
        let Some((datagram, rest)) = Datagram::parse(bytes) else { return Ok(None) };
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        match (&mut self.stage, datagram) {
            (Stage::Hello, Datagram::WrongVersion(theirs)) => {
                return Err(DialError::Version { ours: self.version, theirs });
            }
            (Stage::Hello, Datagram::Cookie(cookie)) => {
                let mut noise = self.key.handshake(true);
                let length = noise.write_message(&[], &mut buffer).map_err(|_| DialError::Lost)?;
                self.repeat = Some((now, Datagram::Open(cookie, &buffer[..length]).encode()));
                self.stage = Stage::Opened(Box::new(noise));
            }
            (Stage::Opened(noise), Datagram::Accept(message)) => {
                // Anybody could have sent a wrong one, so that is no reason to give up.
                let Ok(_) = noise.read_message(message, &mut buffer) else { return Ok(None) };
                self.finish(now)?;
            }
            (Stage::Linked(link, _), Datagram::Sealed { nonce }) => {
                let state = link.receive(now, nonce, rest, bytes.len());
                self.repeat.take_if(|_| link.traffic().datagrams_received > 0);
                return Ok(state);
            }
            _ => {}
        }
        Ok(None)
    }

    fn finish(&mut self, now: Duration) -> Result<(), DialError> {
        let Stage::Opened(mut noise) = std::mem::replace(&mut self.stage, Stage::Hello) else {
            return Ok(());
        };
        let found = Fingerprint::of(noise.get_remote_static().ok_or(DialError::Lost)?);
        if let Some(expected) = self.expected.filter(|expected| *expected != found) {
            return Err(DialError::Key { expected, found });
        }
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        let length = noise.write_message(&[], &mut buffer).map_err(|_| DialError::Lost)?;
        self.repeat = Some((now, Datagram::Finish(&buffer[..length]).encode()));
        let noise = noise.into_stateless_transport_mode().map_err(|_| DialError::Lost)?;
        self.stage =
            Stage::Linked(Box::new(Link::new(noise, self.carrier, now, MAX_MESSAGE_BYTES)), found);
        Ok(())
    }
}
