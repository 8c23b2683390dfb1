//! How much a soak has tried, so that one which tries nothing cannot pass unnoticed.

use std::collections::BTreeMap;
use std::fmt;

use ph_host::Host;
use ph_rules::{TICK_RATE, What};
use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Coverage {
    pub ticks: u64,
    /// Those of them that were played through the network.
    pub networked_ticks: u64,
    pub recordings_verified: u64,
    pub predictions_checked: u64,
    /// Views on the hunters' side, in a round.
    pub views_checked: u64,
    pub disk_faults: u64,
    pub crashes: u64,
    pub events: BTreeMap<&'static str, u64>,
}

impl Coverage {
    pub fn add(&mut self, more: &Self) {
        self.ticks += more.ticks;
        self.networked_ticks += more.networked_ticks;
        self.recordings_verified += more.recordings_verified;
        self.predictions_checked += more.predictions_checked;
        self.views_checked += more.views_checked;
        self.disk_faults += more.disk_faults;
        self.crashes += more.crashes;
        for (name, count) in &more.events {
            *self.events.entry(name).or_default() += count;
        }
    }

    /// Counts the tick that has just been played.
    pub(super) fn count(&mut self, host: &Host) {
        self.ticks += 1;
        for event in host.runner().events() {
            *self.events.entry(event.what.into()).or_default() += 1;
        }
    }

    /// The kinds of event that never happened.
    pub fn untried(&self) -> Vec<&'static str> {
        What::NAMES.iter().copied().filter(|name| !self.events.contains_key(name)).collect()
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [hours, networked] = [self.ticks, self.networked_ticks]
            .map(|ticks| ticks as f64 / f64::from(TICK_RATE * 3600));
        let Self { recordings_verified, predictions_checked, views_checked, .. } = self;
        let rounds = self.events.get("round_ended").unwrap_or(&0);
        writeln!(f, "{hours:.1} match-hours and {rounds} rounds passed")?;
        write!(f, "{networked:.1} hours were through the network, with ")?;
        writeln!(f, "{} disk faults and {} crashes", self.disk_faults, self.crashes)?;
        write!(f, "checked: {recordings_verified} recordings, {predictions_checked} predictions")?;
        write!(f, " and {views_checked} hunters' views")?;
        match self.untried().as_slice() {
            _ if self.ticks == 0 => Ok(()),
            [] => Ok(()),
            names => write!(f, "\nnever happened: {}", names.join(", ")),
        }
    }
}
