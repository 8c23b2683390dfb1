//! A server's settings, as `server.json` has them. `docs/server.md` is the manual.

mod ban;
mod file;

use std::net::IpAddr;

use ph_content::{Override, Preset, SettingError, Settings, nearest};
use ph_host::Skill;
use ph_net::Fingerprint;
use ph_protocol::{DEFAULT_PORT, Invite};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

pub use ban::Ban;
pub use file::{ConfigFile, Edit};

const FORMAT: u32 = 1;
const IDS: &str = "a list of player ids, each 32 letters and digits";

/// Each key, and what it takes.
pub const KEYS: [(&str, &str); 25] = [
    ("format", "1; a later one needs a later game"),
    ("server_name", "text of 1 to 48 letters"),
    ("motd", "text of up to 200 letters"),
    ("port", "a whole number from 0 to 65535"),
    ("bind", "an IP address, or null for every interface"),
    ("transport", "one of \"udp\", \"ws\", \"both\""),
    (
        "public_address",
        "an address such as \"example.org\", \"203.0.113.5:24242\" or \"https://example.org\", or null",
    ),
    ("lan_listing", "true or false"),
    ("max_players", "a whole number from 1 to 64"),
    ("password", "text in quotes, of up to 200 letters, or null"),
    ("bot_skill", "one of \"easy\", \"normal\", \"hard\""),
    ("voice", "one of \"own_side\", \"everybody\", \"off\""),
    ("replays_max_gb", "a number over 0, or null to keep them all"),
    ("maps", "a list of map ids, or null for all"),
    ("shuffle_maps", "true or false"),
    ("seed", "a whole number from 0, or null for a random one"),
    ("preset", "one of \"classic\", \"party\""),
    ("rules", "an object of settings, such as {\"hide_seconds\": 45}"),
    ("pause_when_empty", "true or false"),
    ("autosave_minutes", "a number from 0.1 to 1440"),
    ("backups_kept", "a whole number from 1 to 1000"),
    ("admins", IDS),
    ("observers", IDS),
    ("allowlist", IDS),
    (
        "banned",
        "a list of player ids, or of objects with an id, and perhaps a name, a reason and an until such as \"2030-01-31T18:00:00Z\"",
    ),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Config {
    format: u32,
    pub server_name: String,
    pub motd: String,
    pub port: u16,
    pub bind: Option<IpAddr>,
    pub transport: Transport,
    pub public_address: Option<String>,
    pub lan_listing: bool,
    pub max_players: u8,
    pub password: Option<String>,
    pub bot_skill: Skill,
    pub voice: Voice,
    pub replays_max_gb: Option<f64>,
    pub maps: Option<Vec<String>>,
    pub shuffle_maps: bool,
    pub seed: Option<u64>,
    preset: Preset,
    /// Each has been checked by itself, and its key is in lower case.
    rules: Map<String, Value>,
    pub pause_when_empty: bool,
    pub autosave_minutes: f64,
    pub backups_kept: u32,
    pub admins: Vec<Fingerprint>,
    pub observers: Vec<Fingerprint>,
    pub allowlist: Vec<Fingerprint>,
    pub banned: Vec<Ban>,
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

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("there is no key {key:?}; the nearest is {nearest}")]
    Unknown { key: String, nearest: String },
    #[error("{key} cannot be {value:.80}: it takes {allowed}")]
    Value { key: &'static str, value: String, allowed: &'static str },
    #[error(transparent)]
    Rule(#[from] SettingError),
}

impl Default for Config {
    fn default() -> Self {
        Self {
            format: FORMAT,
            server_name: "Prop Hunt".into(),
            motd: String::new(),
            port: DEFAULT_PORT,
            bind: None,
            transport: Transport::Both,
            public_address: None,
            lan_listing: true,
            max_players: 16,
            password: None,
            bot_skill: Skill::default(),
            voice: Voice::OwnSide,
            replays_max_gb: None,
            maps: None,
            shuffle_maps: true,
            seed: None,
            preset: Preset::Classic,
            rules: Map::new(),
            pause_when_empty: true,
            autosave_minutes: 2.0,
            backups_kept: 10,
            admins: Vec::new(),
            observers: Vec::new(),
            allowlist: Vec::new(),
            banned: Vec::new(),
        }
    }
}

impl Config {
    /// The one way that the file, a flag or a command changes a key. Any letter case will do, in the
    /// key and in a choice.
    pub fn set(&mut self, key: &str, value: Value) -> Result<(), ConfigError> {
        let known = KEYS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(key));
        let (key, allowed) = known.ok_or_else(|| unknown(key))?;
        if let ("rules", Value::Object(rules)) = (key, &value) {
            return rules.iter().try_for_each(|(key, value)| self.set_rule(key, value.clone()));
        }
        let with = |value: Value| {
            let mut all = json!(self);
            all[key] = value;
            Self::deserialize(all).ok().filter(Self::is_in_range)
        };
        let changed = with(value.clone()).or_else(|| with(value.as_str()?.to_lowercase().into()));
        let value = if key == "password" { "that".into() } else { value.to_string() };
        *self = changed.ok_or(ConfigError::Value { key, value, allowed })?;
        Ok(())
    }

    /// A flag that was not given is null.
    pub fn set_flags<const N: usize>(
        &mut self,
        flags: [(&str, Value); N],
    ) -> Result<(), ConfigError> {
        let mut given = flags.into_iter().filter(|(_, value)| !value.is_null());
        given.try_for_each(|(key, value)| self.set(key, value))
    }

    pub(crate) fn set_rule(&mut self, key: &str, value: Value) -> Result<(), ConfigError> {
        let rule: Override = format!("{key}={}", text_of(&value)).parse()?;
        if rule.key() == "preset" {
            return self.set("preset", value);
        }
        self.rules.insert(rule.key().into(), value);
        Ok(())
    }

    /// Gives every rule its value in `settings`.
    pub(crate) fn set_rules(&mut self, settings: &Settings) {
        (self.preset, self.rules) =
            (settings.preset, json!(settings).as_object().cloned().unwrap_or_default());
        self.rules.remove("preset");
    }

    pub fn rules(&self) -> Vec<Override> {
        self.rules
            .iter()
            .map(|(key, value)| Override::new(key, text_of(value)))
            .chain([Override::new("preset", self.preset)])
            .collect()
    }

    pub(crate) fn password(&self) -> Option<&str> {
        self.password.as_deref().filter(|password| !password.is_empty())
    }

    /// As JSON, but for the password and the seed, which are secrets.
    pub fn without_secrets(&self) -> Value {
        let mut all = json!(self);
        for secret in
            ["password", "seed"].into_iter().filter(|secret| !json!(self)[secret].is_null())
        {
            all[secret] = "(set)".into();
        }
        all
    }

    fn is_in_range(&self) -> bool {
        let letters = |text: &str| text.chars().count();
        self.format == FORMAT
            && (1..=48).contains(&letters(&self.server_name))
            && letters(&self.motd).max(self.password().map_or(0, letters)) <= 200
            && self.public_address.as_ref().is_none_or(|address| address.parse::<Invite>().is_ok())
            && (1..=64).contains(&self.max_players)
            && self.replays_max_gb.is_none_or(|most| most > 0.0)
            && self.maps.as_ref().is_none_or(|maps| !maps.is_empty())
            && (0.1..=1440.0).contains(&self.autosave_minutes)
            && (1..=1000).contains(&self.backups_kept)
    }
}

/// Or rule.
pub(crate) fn nearest_key(typed: &str) -> &'static str {
    let rules = Settings::list().into_iter().map(|rule| rule.key);
    nearest(typed, KEYS.map(|(key, _)| key).into_iter().chain(rules))
}

fn unknown(key: &str) -> ConfigError {
    let (rules, nearest) = (Settings::list(), nearest_key(key));
    let place = if rules.iter().any(|rule| rule.key == nearest) {
        ", which goes inside \"rules\""
    } else {
        ""
    };
    ConfigError::Unknown { key: key.into(), nearest: format!("{nearest}{place}") }
}

/// A rule's value as `--set` would give it.
pub(crate) fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}
