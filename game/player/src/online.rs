//! A client on a real socket and the real clock.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use ph_net::Keypair;
use ph_protocol::{Invite, InviteError, ToHost};
use ph_rules::{Arena, Controls, View};
use web_time::Instant;

use crate::wire::Wire;
use crate::{Client, Happening, Keeper};

const MAX_RECORDING_BYTES: usize = 64 << 20;

/// Dropping this tells the host that the player has left.
pub struct Online {
    pub client: Client,
    /// `None` for a client that keeps no files.
    pub keeper: Option<Keeper>,
    /// Set when a match begins, for the caller to take.
    pub began: Option<Arc<Arena>>,
    /// Unexplained corrections, for the caller to drain and log.
    pub faults: Vec<String>,
    /// What has come of the present match's, up to a limit.
    pub recording: Vec<u8>,
    /// What the last round's reveal shows, if that was sent ahead of the recording.
    pub excerpt: Vec<u8>,
    wire: Wire,
    start: Instant,
}

impl Online {
    pub fn connect(
        invite: &Invite,
        key: Keypair,
        greeting: impl Into<ToHost>,
        home: Option<PathBuf>,
    ) -> Result<Self, InviteError> {
        let (wire, carrier) = Wire::open(invite)?;
        let client = Client::new(key, carrier, invite.key, greeting, Duration::ZERO);
        Ok(Self {
            client,
            keeper: home.map(Keeper::new),
            began: None,
            faults: Vec::new(),
            recording: Vec::new(),
            excerpt: Vec::new(),
            wire,
            start: Instant::now(),
        })
    }

    /// Takes in what has come, and leaves the client's happenings to the caller.
    pub fn listen(&mut self) {
        let now = self.start.elapsed();
        if let Err(cause) = self.wire.receive(|datagram| self.client.receive(now, datagram)) {
            self.client.lose(cause);
        }
    }

    /// Takes in what has come, and acts on it.
    pub fn receive(&mut self) {
        self.listen();
        // Acting on one may add another.
        while !self.client.happenings.is_empty() {
            let happening = self.client.happenings.remove(0);
            if let Some(keeper) = &mut self.keeper {
                keeper.take(&happening);
            }
            match happening {
                Happening::Needs(hash) => {
                    self.recording.clear();
                    self.excerpt.clear();
                    let kept = self.keeper.as_ref().and_then(|keeper| keeper.content(&hash));
                    self.client.offer_content(kept.as_deref());
                }
                Happening::MatchBegan(arena) => self.began = Some(arena),
                Happening::Unexplained(details) => self.faults.push(details),
                Happening::Recording(bytes) => {
                    let room = MAX_RECORDING_BYTES - self.recording.len();
                    self.recording.extend(bytes.iter().take(room));
                }
                Happening::Excerpt(bytes) => self.excerpt = bytes,
                Happening::Fetched(..) | Happening::NextRecording => {}
            }
        }
    }

    /// See [`Client::advance`].
    pub fn advance(&mut self, controls: impl FnMut(&View) -> Option<Controls>) -> f32 {
        let share = self.client.advance(self.start.elapsed(), controls);
        self.flush();
        share
    }

    /// How long ago it began to connect.
    pub fn age(&self) -> Duration {
        self.start.elapsed()
    }

    fn flush(&mut self) {
        self.client.outgoing.drain(..).for_each(|datagram| self.wire.send(&datagram));
    }
}

impl Drop for Online {
    fn drop(&mut self) {
        self.client.leave(self.start.elapsed());
        self.flush();
    }
}
