//! A match that is being played, wherever it is hosted.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use ph_content::plain;
use ph_host::Milestone;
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

impl Kept {
    pub(crate) fn failed(why: impl fmt::Display) -> Self {
        Self::Failed(plain(&format!("This match is not being recorded: {why}")))
    }

    pub(crate) fn follow(&mut self, milestone: &Milestone) {
        match milestone {
            Milestone::Began(path) | Milestone::Resumed(path) => *self = Self::At(path.clone()),
            Milestone::Stalled(why) => *self = Self::failed(why),
            Milestone::Round(_) | Milestone::Finished(_) => {}
        }
    }
}

impl fmt::Display for Kept {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::At(_) if cfg!(target_family = "wasm") => {
                f.write_str("This match is kept in this browser")
            }
            Self::At(path) => {
                write!(f, "This match is recorded in {}", plain(&path.to_string_lossy()))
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

    /// What has been sent ahead of the recording, for the reveal.
    pub(crate) fn excerpt(&self) -> &[u8] {
        if let Self::Remote(remote) = self { &remote.online.excerpt } else { &[] }
    }

    /// All that the player may have, as a recording that ends there. Alone, that is up to this very tick.
    #[cfg(target_family = "wasm")]
    pub(crate) fn recording_to_save(&mut self) -> Result<Vec<u8>, ph_record::Error> {
        ph_recording::ended_here(match self {
            Self::Solo(solo) => solo.all_so_far(),
            Self::Remote(remote) => &remote.online.recording,
        })
    }

    pub(crate) fn is_hosting(&self) -> bool {
        matches!(self, Self::Remote(remote) if remote.is_hosting())
    }

    /// How many other people are on, if the player is their host.
    pub(crate) fn guests(&self) -> usize {
        let view = self.reel().view();
        let others = view.standings.iter().filter(|each| Some(each.id) != view.me);
        others.filter(|each| self.is_hosting() && !each.is_bot && !each.is_dropped).count()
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
        match &mut self {
            Self::Solo(solo) => solo.close(),
            Self::Remote(remote) => remote.close(),
        }
        self.kept()
    }
}
