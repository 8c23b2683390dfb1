//! What a server starts from.

use std::net::IpAddr;

use anyhow::{Context, Result, anyhow, ensure};
use jiff::Timestamp;
use ph_cli::Faults;
use ph_content::Content;
use ph_net::Fingerprint;
use serde_json::{Value, json};

use crate::{Config, ConfigFile, Folders, People, Setting, Stock};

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
    /// Start a used folder that has lost its settings or its key, with new ones
    #[arg(long)]
    pub afresh: bool,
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
    /// Whether settings or a key that a used folder has lost may be made anew.
    pub is_afresh: bool,
    /// How the settings in force differ from the file.
    pub notes: Vec<String>,
}

impl Setup {
    /// Reads the settings and the content, and writes nothing. It knows no people yet.
    pub fn read(folders: &Folders, listen: &ListenOptions, set: &[Setting]) -> Result<Self> {
        let read = folders.config.as_ref().map(ConfigFile::read_in_force).transpose();
        let (config, notes) =
            read.map_err(|fault| with_advice(fault, folders))?.flatten().unwrap_or_default();
        let mut setup = Self {
            notes,
            is_afresh: listen.afresh,
            ..Self::with(config, Stock::load(&folders.content))
        };
        set.iter().try_for_each(|setting| setting.apply(&mut setup.config))?;
        setup.take_flags(
            set,
            [
                ("port", json!(listen.port)),
                ("bind", json!(listen.bind)),
                ("password", json!(listen.password)),
            ],
        )?;
        Ok(setup)
    }

    /// Flags that stand for keys, beside `--set`. One that was not given is null.
    pub fn take_flags<const N: usize>(
        &mut self,
        set: &[Setting],
        flags: [(&str, Value); N],
    ) -> Result<()> {
        for (key, value) in flags.into_iter().filter(|(_, value)| !value.is_null()) {
            let is_twice = set.iter().any(|setting| setting.key() == key);
            ensure!(
                !is_twice,
                "{key} is given both by --set and by a flag of its own; give only one"
            );
            self.config.set(key, value)?;
        }
        Ok(())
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
            is_afresh: false,
            notes: Vec::new(),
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
            .filter_map(|id| self.stock.find_for_the_owner(id).err())
            .map(|why| format!("maps: {why}"));
        self.notes
            .iter()
            .chain(&self.stock.refused)
            .chain(&self.stock.warnings)
            .cloned()
            .chain(missing)
    }
}

/// Names the backup that would mend the settings, if there is one.
fn with_advice(fault: anyhow::Error, folders: &Folders) -> anyhow::Error {
    let mut lines =
        fault.downcast().map_or_else(|fault| vec![format!("{fault:#}")], |Faults(all)| all);
    let way_back = folders.way_back(crate::clerk::CONFIG);
    lines.extend((!way_back.is_empty()).then(|| format!("Mend the file{way_back}")));
    Faults(lines).into()
}

/// The ids of the maps to play, in the owner's order. One that is missing is left out, unless all are.
pub(crate) fn listed_maps(config: &Config, stock: &Stock) -> Result<Vec<String>, String> {
    let Some(listed) = &config.maps else { return Ok(stock.maps.keys().cloned().collect()) };
    let found: Vec<String> =
        listed.iter().filter_map(|id| Some(stock.find(id).ok()?.id.clone())).collect();
    listed
        .first()
        .filter(|_| found.is_empty())
        .map_or(Ok(found), |first| stock.find_for_the_owner(first).map(|_| Vec::new()))
}
