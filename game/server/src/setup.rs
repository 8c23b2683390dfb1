//! What a server starts from.

use std::net::IpAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use jiff::Timestamp;
use ph_content::{Content, Override};
use ph_net::Fingerprint;
use serde_json::json;

use crate::{Config, ConfigFile, Folders, People, Stock};

/// The flags that `ph-server` and `ph host` share. Each overrides `server.json` for one run.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct ListenOptions {
    /// The port, for UDP and TCP; 0 takes any that is free [default: 24242]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// The one address to listen on [default: every interface]
    #[arg(long, value_name = "IP")]
    pub bind: Option<IpAddr>,
    /// What players must give to join
    #[arg(long, value_name = "P")]
    pub password: Option<String>,
}

#[derive(Clone)]
pub struct Setup {
    pub config: Config,
    pub stock: Stock,
    pub people: People,
    /// In place of the rotation's first.
    pub first_map: Option<String>,
    /// Whether the first match stays in its warm-up until [`Server::start`](crate::Server::start).
    pub is_a_lobby: bool,
    /// Whoever hosts from the game, who is an admin without being listed.
    pub owner: Option<Fingerprint>,
    /// The time of day when the server's own clock reads zero. Bans end by it.
    pub epoch: Timestamp,
}

impl Folders {
    /// Everything is beside the settings.
    pub fn beside(config: PathBuf) -> Self {
        let own = config.parent().unwrap_or(Path::new("")).to_owned();
        Self {
            replays: own.join("replays"),
            content: own.clone(),
            own,
            config: Some(ConfigFile(config)),
        }
    }
}

impl Setup {
    /// Reads the settings and the content, and writes nothing. It knows no people yet.
    pub fn read(folders: &Folders, listen: &ListenOptions, rules: &[Override]) -> Result<Self> {
        let mut config = folders
            .config
            .as_ref()
            .map(ConfigFile::read)
            .transpose()?
            .flatten()
            .unwrap_or_default();
        config.set_flags([
            ("port", json!(listen.port)),
            ("bind", json!(listen.bind)),
            ("password", json!(listen.password)),
        ])?;
        rules.iter().try_for_each(|rule| config.set_rule(rule.key(), rule.value().into()))?;
        Ok(Self::with(config, Stock::load(&folders.content)))
    }

    /// One map under one set of rules, and no files.
    pub fn playing(content: &Content) -> Self {
        let mut config = Config::default();
        config.set_rules(&content.settings);
        Self::with(config, Stock::of(content))
    }

    fn with(config: Config, stock: Stock) -> Self {
        Self {
            config,
            stock,
            people: People::default(),
            first_map: None,
            is_a_lobby: false,
            owner: None,
            epoch: Timestamp::now(),
        }
    }

    /// The first match's content, or why there can be none.
    pub fn check(&self) -> Result<Content> {
        let listed =
            listed_maps(&self.config, &self.stock).map_err(|why| anyhow!("maps: {why}"))?;
        let map = self
            .first_map
            .as_ref()
            .or(listed.first())
            .and_then(|id| self.stock.maps.get(id))
            .context("there is no map to play")?;
        Ok(self.stock.library.content(map.clone(), &self.config.rules())?)
    }

    /// What is wrong, but does not stop the server.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        // With none to play, it does stop.
        let listed =
            self.config.maps.iter().filter(|_| listed_maps(&self.config, &self.stock).is_ok());
        let missing = listed
            .flatten()
            .filter_map(|id| self.stock.find(id).err())
            .map(|why| format!("maps: {why}"));
        self.stock.refused.iter().chain(&self.stock.warnings).cloned().chain(missing)
    }
}

/// The ids of the maps to play, in the owner's order. One that is missing is left out, unless all are.
pub(crate) fn listed_maps(config: &Config, stock: &Stock) -> Result<Vec<String>, String> {
    let Some(listed) = &config.maps else { return Ok(stock.maps.keys().cloned().collect()) };
    let found: Vec<String> =
        listed.iter().filter_map(|id| Some(stock.find(id).ok()?.id.clone())).collect();
    listed
        .first()
        .filter(|_| found.is_empty())
        .map_or(Ok(found), |first| stock.find(first).map(|_| Vec::new()))
}
