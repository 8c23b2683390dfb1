//! The keys of `server.json`. Each is declared here once, with its default and what it takes.

use std::net::IpAddr;

use ph_content::Preset;
use ph_host::Skill;
use ph_net::Fingerprint;
use ph_protocol::{DEFAULT_PORT, Invite};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Ban;

const FORMAT: u32 = 1;
const IDS: &str = "a list of player ids, each 32 letters and digits";

macro_rules! keys {
    ($($(#[$doc:meta])* $vis:vis $key:ident: $type:ty = $default:expr, $takes:expr $(, $allows:expr)?;)*) => {
        #[derive(Clone, Debug, PartialEq, Serialize)]
        pub struct Config {
            $($(#[$doc])* $vis $key: $type,)*
        }

        /// Each key, and what it takes.
        pub const KEYS: &[(&str, &str)] = &[$((stringify!($key), $takes)),*];

        impl Default for Config {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        impl Config {
            /// Null if there is no such key.
            pub(crate) fn get(&self, key: &str) -> Value {
                match key {
                    $(stringify!($key) => json!(self.$key),)*
                    _ => Value::Null,
                }
            }

            /// False, and nothing is changed, unless the key takes that value.
            pub(super) fn put(&mut self, key: &str, value: &Value) -> bool {
                match key {
                    $(stringify!($key) => {
                        let Ok(value) = <$type>::deserialize(value) else { return false };
                        $(
                            let allows: fn(&$type) -> bool = $allows;
                            if !allows(&value) {
                                return false;
                            }
                        )?
                        self.$key = value;
                    })*
                    _ => return false,
                }
                true
            }

            /// The keys whose values differ.
            pub(crate) fn keys_changed_from(&self, before: &Self) -> Vec<&'static str> {
                let all = [$((stringify!($key), self.$key != before.$key)),*];
                all.into_iter().filter_map(|(key, differs)| differs.then_some(key)).collect()
            }
        }
    };
}

keys! {
    format: u32 = FORMAT, "1; a later one needs a later game", |format| *format == FORMAT;
    pub server_name: String = "Prop Hunt".into(), "text of 1 to 48 letters",
        |name| (1..=48).contains(&name.chars().count());
    pub motd: String = String::new(), "text of up to 200 letters", |motd| motd.chars().count() <= 200;
    pub port: u16 = DEFAULT_PORT, "a whole number from 0 to 65535";
    pub bind: Option<IpAddr> = None, "an IP address, or null for every interface";
    pub transport: Transport = Transport::Both, r#"one of "udp", "ws", "both""#;
    pub public_address: Option<String> = None,
        r#"an address such as "example.org", "203.0.113.5:24242" or "https://example.org", or null"#,
        |address| address.as_ref().is_none_or(|address| address.parse::<Invite>().is_ok());
    pub lan_listing: bool = true, "true or false";
    pub max_players: u8 = 16, "a whole number from 1 to 64", |most| (1..=64).contains(most);
    pub password: Option<String> = None,
        "text in quotes, of up to 200 letters with no tab or line break, or null",
        |password| password.as_deref().is_none_or(can_be_typed);
    pub bot_skill: Skill = Skill::default(), r#"one of "easy", "normal", "hard""#;
    pub voice: Voice = Voice::OwnSide, r#"one of "own_side", "everybody", "off""#;
    pub replays_max_gb: Option<f64> = None, "a number over 0, or null to keep them all",
        |most| most.is_none_or(|most| most > 0.0);
    pub maps: Option<Vec<String>> = None, "a list of map ids, or null for all",
        |maps| maps.as_ref().is_none_or(|maps| !maps.is_empty());
    pub shuffle_maps: bool = true, "true or false";
    pub seed: Option<u64> = None, "a whole number from 0, or null for a random one";
    pub(super) preset: Preset = Preset::Classic, r#"one of "classic", "party""#;
    /// Each has been checked by itself, and its key is in lower case.
    pub(super) rules: Map<String, Value> = Map::new(),
        r#"an object of settings, such as {"hide_seconds": 45}"#;
    pub pause_when_empty: bool = true, "true or false";
    pub autosave_minutes: f64 = 2.0, "a number from 0.1 to 1440",
        |minutes| (0.1..=1440.0).contains(minutes);
    pub backups_kept: u32 = 10, "a whole number from 1 to 1000", |count| (1..=1000).contains(count);
    pub admins: Vec<Fingerprint> = Vec::new(), IDS;
    pub observers: Vec<Fingerprint> = Vec::new(), IDS;
    pub allowlist: Vec<Fingerprint> = Vec::new(), IDS;
    pub banned: Vec<Ban> = Vec::new(),
        "a list of player ids, or of objects with an id, and perhaps a name, a reason and an until";
}

fn can_be_typed(password: &str) -> bool {
    password.chars().count() <= 200 && !password.contains(char::is_control)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Transport {
    Udp,
    /// WebSocket, and the browser client's page
    Ws,
    Both,
}

/// Who hears a player who is in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Voice {
    OwnSide,
    Everybody,
    Off,
}

/// One of the lists of ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum List {
    Admins,
    Observers,
    Allowlist,
}

impl List {
    pub(crate) const ALL: [Self; 3] = [Self::Admins, Self::Observers, Self::Allowlist];

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Admins => "admins",
            Self::Observers => "observers",
            Self::Allowlist => "allowlist",
        }
    }

    pub(crate) fn of(self, config: &Config) -> &[Fingerprint] {
        match self {
            Self::Admins => &config.admins,
            Self::Observers => &config.observers,
            Self::Allowlist => &config.allowlist,
        }
    }

    pub(crate) fn of_mut(self, config: &mut Config) -> &mut Vec<Fingerprint> {
        match self {
            Self::Admins => &mut config.admins,
            Self::Observers => &mut config.observers,
            Self::Allowlist => &mut config.allowlist,
        }
    }
}
