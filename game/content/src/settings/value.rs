//! The kinds of value that a setting takes.

use std::fmt::{self, Display};
use std::str::FromStr;

use ph_math::Fx;
use serde::{Deserialize, Serialize};

use crate::is_id;

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $word)] $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }

        impl Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $word,)* })
            }
        }
    )*};
}

choices! {
    /// How a round can end.
    Winner { Props = "props", Hunters = "hunters", Draw = "draw" }

    /// How hunters are drawn.
    HunterPick {
        /// Nobody twice running while another can be drawn.
        Random = "random",
        /// Equal shares over time.
        Queue = "queue",
        /// Last round's props hunt.
        Swap = "swap",
    }

    /// Whom a player who is out may watch.
    SpectateCamera { OwnSide = "own_side", Anybody = "anybody", Nobody = "nobody" }

    /// A set of defaults.
    Preset { Classic = "classic", Party = "party" }

    /// What a hunter can carry.
    Weapon { Smg = "smg", Shotgun = "shotgun", Hatchet = "hatchet" }
}

/// The values that one setting allows.
pub(super) trait Allowed {
    type Value;
    fn parse(&self, text: &str) -> Option<Self::Value>;
    fn describe(&self) -> String;
    fn edges(&self) -> Vec<String>;
    /// For a value that was typed or stored. Most types can hold nothing that is not allowed.
    fn allows(&self, _value: &Self::Value) -> bool {
        true
    }
}

pub(super) struct Between<T>(&'static str, T, T);

pub(super) fn number(least: &str, most: &str) -> Between<Fx> {
    let [least, most] = [least, most].map(|limit| limit.parse().expect("a limit is a number"));
    Between("a number", least, most)
}

pub(super) fn whole(least: u32, most: u32) -> Between<u32> {
    Between("a whole number", least, most)
}

impl<T: FromStr + PartialOrd + Display> Allowed for Between<T> {
    type Value = T;

    fn parse(&self, text: &str) -> Option<T> {
        text.parse().ok()
    }

    fn allows(&self, value: &T) -> bool {
        self.1 <= *value && *value <= self.2
    }

    fn describe(&self) -> String {
        format!("{} from {} to {}", self.0, self.1, self.2)
    }

    fn edges(&self) -> Vec<String> {
        typed(&[&self.1, &self.2])
    }
}

pub(super) struct Switch;

impl Allowed for Switch {
    type Value = bool;

    fn parse(&self, text: &str) -> Option<bool> {
        text.parse().ok()
    }

    fn describe(&self) -> String {
        "true or false".into()
    }

    fn edges(&self) -> Vec<String> {
        typed(&[false, true])
    }
}

pub(super) struct OneOf<T: 'static>(pub &'static [T]);

impl<T: Copy + Display> Allowed for OneOf<T> {
    type Value = T;

    fn parse(&self, text: &str) -> Option<T> {
        self.0.iter().copied().find(|choice| choice.to_string() == text)
    }

    fn describe(&self) -> String {
        format!("one of {}", words(self.0))
    }

    fn edges(&self) -> Vec<String> {
        typed(self.0)
    }
}

/// One of the choices, or none.
pub(super) struct AtMostOne<T: 'static>(pub &'static [T]);

impl<T: Copy + Display> Allowed for AtMostOne<T> {
    type Value = Option<T>;

    fn parse(&self, text: &str) -> Option<Option<T>> {
        // The second is how JSON has it.
        if matches!(text, "none" | "null") {
            Some(None)
        } else {
            OneOf(self.0).parse(text).map(Some)
        }
    }

    fn describe(&self) -> String {
        format!("one of none, {}", words(self.0))
    }

    fn edges(&self) -> Vec<String> {
        [typed(&["none"]), typed(self.0)].concat()
    }
}

/// At least one of the choices, and none twice.
pub(super) struct AnyOf<T: 'static>(pub &'static [T]);

impl<T: Copy + Display + PartialEq> Allowed for AnyOf<T> {
    type Value = Vec<T>;

    fn parse(&self, text: &str) -> Option<Vec<T>> {
        items(text).map(|item| OneOf(self.0).parse(item)).collect()
    }

    fn allows(&self, chosen: &Vec<T>) -> bool {
        let distinct = self.0.iter().filter(|choice| chosen.contains(choice)).count();
        distinct > 0 && distinct == chosen.len()
    }

    fn describe(&self) -> String {
        format!("one or more of {}, with commas between", words(self.0))
    }

    fn edges(&self) -> Vec<String> {
        typed(self.0)
    }
}

/// Only a [`Library`](crate::Library) can say whether there is such a prop.
pub(super) struct PropIds;

impl Allowed for PropIds {
    type Value = Vec<String>;

    fn parse(&self, text: &str) -> Option<Vec<String>> {
        items(text).map(|id| is_id(id).then(|| id.to_owned())).collect()
    }

    fn allows(&self, ids: &Vec<String>) -> bool {
        ids.len() <= crate::content::MAX_KINDS
    }

    fn describe(&self) -> String {
        format!(
            "up to {} ids from the prop catalogue, with commas between",
            crate::content::MAX_KINDS
        )
    }

    fn edges(&self) -> Vec<String> {
        Vec::new()
    }
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ']).filter(|item| !item.is_empty())
}

fn words(choices: &[impl Display]) -> String {
    typed(choices).join(", ")
}

fn typed(values: &[impl Display]) -> Vec<String> {
    values.iter().map(ToString::to_string).collect()
}
