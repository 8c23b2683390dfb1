//! A match that is being played, wherever it is hosted.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use ph_content::plain;
use ph_protocol::Notice;
use ph_rules::{Arena, Controls, View};
use ph_view::Reel;

use crate::remote::Remote;
use crate::solo::Solo;

pub(crate) enum Session {
    Solo(Box<Solo>),
    Remote(Box<Remote>),
}

/// Where the match is being kept, or why it is not. The match goes on either way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kept {
    At(PathBuf),
    /// On a server, before the first round is over.
    Later,
    Failed(String),
}

impl fmt::Display for Kept {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::At(path) => {
                write!(f, "This match is recorded in {}", plain(&path.to_string_lossy()))
            }
            Self::Later if cfg!(target_family = "wasm") => {
                f.write_str("After a round, the menu can save its recording")
            }
            Self::Later => f.write_str("You get each round's recording when the round is over"),
            Self::Failed(sentence) => f.write_str(sentence),
        }
    }
}

impl Session {
    /// The match's content, once there is a view of it to show.
    pub(crate) fn arena(&self) -> Option<&Arc<Arena>> {
        match self {
            Self::Solo(solo) => Some(solo.arena()),
            Self::Remote(remote) => {
                remote.arena.as_ref().filter(|_| remote.reel.view().me.is_some())
            }
        }
    }

    pub(crate) fn reel(&self) -> &Reel {
        match self {
            Self::Solo(solo) => &solo.reel,
            Self::Remote(remote) => &remote.reel,
        }
    }

    pub(crate) fn remote(&mut self) -> Option<&mut Remote> {
        if let Self::Remote(remote) = self { Some(remote) } else { None }
    }

    /// As much of the match's as the player may have yet.
    pub(crate) fn recording(&self) -> &[u8] {
        match self {
            Self::Solo(solo) => solo.logbook.recording(),
            Self::Remote(remote) => &remote.online.recording,
        }
    }

    pub(crate) fn kept(&self) -> Kept {
        match self {
            Self::Solo(solo) => solo.logbook.kept.clone(),
            Self::Remote(remote) => remote.kept(),
        }
    }

    /// Plays on, `seconds` after the last frame.
    pub(crate) fn advance(
        &mut self,
        seconds: f32,
        controls: impl FnMut(&View) -> Option<Controls>,
    ) {
        match self {
            Self::Solo(solo) => solo.advance(seconds, controls),
            Self::Remote(remote) => remote.advance(controls),
        }
    }

    /// While the player is in a menu or away, a solo match waits and any other goes on.
    pub(crate) fn idle(&mut self) {
        self.advance(0.0, |_| None);
    }

    pub(crate) fn take_notices(&mut self) -> Vec<Notice> {
        match self {
            Self::Solo(solo) => std::mem::take(&mut solo.logbook.notices),
            Self::Remote(remote) => remote.online.client.notices.drain(..).collect(),
        }
    }

    /// A line of chat, or a command. Alone, there is nobody to hear it.
    pub(crate) fn say(&mut self, text: &str) {
        if let Some(remote) = self.remote() {
            remote.online.client.say(text);
        }
    }

    /// Leaves the match, and says where its recording is.
    pub(crate) fn finish(mut self) -> Kept {
        if let Self::Solo(solo) = &mut self {
            solo.close();
        }
        self.kept()
    }
}
