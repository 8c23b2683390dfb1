//! The taunts.

use ph_math::Fx;
use serde::{Deserialize, Serialize};

use crate::Clip;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Taunt {
    pub title: String,
    /// How long it sounds. The next taunt has to wait for it.
    pub seconds: Fx,
    /// An owner's sound. Players are sent it, but it is in no JSON and so in no recording.
    #[serde(skip)]
    pub clip: Option<Clip>,
}

impl Taunt {
    /// In any letter case.
    pub(crate) fn is_called(&self, title: &str) -> bool {
        self.title.to_lowercase() == title.to_lowercase()
    }
}

/// No two are of one length, which is how one that has been renamed keeps its sound.
pub(crate) fn built_in() -> Vec<Taunt> {
    [
        ("Whistle", 1200),
        ("Quack", 600),
        ("Giggle", 1400),
        ("Boing", 800),
        ("Honk", 700),
        ("Meow", 1000),
        ("Raspberry", 1100),
        ("Sad trombone", 2600),
        ("Doorbell", 1600),
        ("Hiccup", 500),
        ("Snore", 2400),
        ("Kazoo fanfare", 2000),
        ("Creak", 1500),
        ("Rubber chicken", 1300),
        ("Slide whistle", 1700),
        ("Drum roll", 2200),
    ]
    .map(|(title, milliseconds)| Taunt {
        title: title.into(),
        seconds: Fx::milli(milliseconds),
        clip: None,
    })
    .into()
}
