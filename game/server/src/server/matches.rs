//! Playing a match, and going on to the next.

use ph_content::{Override, plain};
use ph_host::{Host, Level, Secret};
use ph_lockstep::Tick;
use ph_math::Rng;
use ph_net::{Address, Fingerprint};
use ph_protocol::{Notice, ToPlayer, pack_content};
use ph_rules::{Act, Decree, Phase, TICK_RATE};

use super::{Part, Peer, Present, Server};
use crate::guest::Guest;
use crate::rotation::Rotation;
use crate::setup::listed_maps;
use crate::{Chore, Config, Limits, Stock};

/// The final scores stay up this long before the next match, and longer if there is a vote.
const TICKS_BETWEEN_MATCHES: u32 = 5 * TICK_RATE;
const TICKS_TO_VOTE: u32 = 12 * TICK_RATE;
const MAX_BACKLOG_AT_A_CHANGE: usize = 8 << 20;

#[derive(Clone, PartialEq)]
pub(super) enum Next {
    /// A new match, on the map with this id.
    Map(String),
    /// The same match under new rules: the players keep their points, and the rounds count on.
    Rules,
}

pub(super) fn rotation(config: &Config, stock: &Stock, secret: &Secret) -> Rotation {
    let shuffle = config.shuffle_maps.then(|| Rng::new(secret.seed("maps", 0)));
    Rotation::new(listed_maps(config, stock).unwrap_or_default(), shuffle)
}

impl Server {
    /// Ends the lobby, with these rules for the rest of the run.
    pub fn start(&mut self, rules: &[Override]) {
        for rule in rules {
            self.config
                .set_rule(rule.key(), rule.value().into())
                .unwrap_or_else(|why| self.log.add(Level::Warning, why));
        }
        (self.is_a_lobby, self.have_rules_changed) = (false, !rules.is_empty());
        for present in self.present().collect::<Vec<_>>() {
            self.notify(present.address, Notice::IsALobby(false));
        }
    }

    /// The vote's winner, or the rotation's next. The first match has been chosen already.
    pub(super) fn next_map(&self) -> Next {
        Next::Map(
            self.rotation
                .next()
                .filter(|_| self.matches > 0)
                .unwrap_or(&self.content.map.id)
                .clone(),
        )
    }

    pub(super) fn play(&mut self) {
        let Some(state) = self.host().map(Host::state) else { return self.begin(self.next_map()) };
        if state.phase == Phase::Over {
            self.ticks_since_the_end += 1;
            if self.ticks_since_the_end
                >= if self.rotation.poll.is_some() { TICKS_TO_VOTE } else { TICKS_BETWEEN_MATCHES }
            {
                self.begin(self.next_map());
            }
            return;
        }
        // What a match goes on from is in its state only after its first tick.
        let is_between_rounds = state.phase == Phase::WarmUp || state.is_round_due();
        if self.have_rules_changed && is_between_rounds && state.tick > Tick(0) {
            return self.begin(Next::Rules);
        }
        let Some(host) = &mut self.host else { return };
        (host.is_in_a_lobby, host.bot_skill) = (self.is_a_lobby, self.config.bot_skill);
        let mut guests: Vec<&mut Guest> = self.peers.values_mut().filter_map(Peer::guest).collect();
        guests.iter_mut().for_each(|guest| guest.before_tick(host));
        host.tick();
        guests.iter_mut().for_each(|guest| guest.after_tick(host));

        if let Some((round, winner)) = self.archive.follow(host) {
            self.log.info(format!("Round {round} is over: {winner}"));
        }
        if host.is_over() {
            self.close_recording();
        }
    }

    pub(super) fn close_recording(&mut self) {
        if let Some(host) = &mut self.host {
            self.archive.finish(host);
        }
        // The ledger needs this match's ids, which the next one replaces.
        self.follow_the_archive();
    }

    /// Says so, if a round is being played.
    pub(super) fn cut_the_round_short(&mut self) {
        let state = self.host().map(Host::state).filter(|state| state.phase.is_in_play());
        if let Some(round) = state.map(|state| state.round) {
            let told = format!("Round {round} is cut short, and does not count in the statistics");
            self.announce(&told);
            self.log.info(told);
        }
    }

    /// Everybody stays connected, and a new recording begins.
    pub(super) fn begin(&mut self, next: Next) {
        self.cut_the_round_short();
        self.close_recording();
        let addresses: Vec<Address> = self.peers.keys().copied().collect();
        for &address in &addresses {
            // Whoever has not taken the match before by now is not reading, and must not pile up another.
            if self
                .listener
                .link(address)
                .is_some_and(|link| link.backlog() > MAX_BACKLOG_AT_A_CHANGE)
            {
                self.part(address, Act::Drop, "stopped reading");
                self.listener.close(address);
            }
            self.send_recording(address, usize::MAX);
        }
        self.load(if let Next::Map(id) = &next { Some(id) } else { None });

        self.matches += 1;
        let mut host = Host::new(self.content.clone(), self.secret.for_match(self.matches));
        host.bot_skill = self.config.bot_skill;
        let draws = if next == Next::Rules { Vec::new() } else { self.places_in_the_draw() };
        match self.host.take().filter(|_| next == Next::Rules) {
            Some(before) => host.go_on_from(&before, |player| {
                self.present().any(|present| present.player == player)
            }),
            None => {
                self.ids.clear();
                self.rotation.begin(&self.content.map.id);
                self.log.info(format!(
                    "The map is {} ({})",
                    plain(self.content.map.title()),
                    self.content.map.id
                ));
            }
        }
        self.archive.begin(&host);
        self.follow_the_archive();
        // That has the recordings measured again.
        self.chores.push(Chore::Limit(Limits::of(&self.config)));
        (self.host, self.ticks_since_the_end, self.have_rules_changed) = (Some(host), 0, false);
        self.have_seen_the_round.clear();
        for address in addresses {
            let Some(peer) = self.peers.get_mut(&address) else { continue };
            peer.recording_sent = 0;
            peer.excerpt_of = None;
            match &peer.part {
                Part::Playing(seat) => {
                    let join = seat.0.clone();
                    self.seat(address, join);
                }
                Part::Following => self.tell(address, &ToPlayer::NextRecording),
                Part::Knocking(_) | Part::Denied(_) => {}
            }
        }
        if let Some(host) = &mut self.host {
            let known = draws.into_iter().filter_map(|(key, it)| Some((*self.ids.get(&key)?, it)));
            known.for_each(|(player, place)| host.act(Act::Decree(player, place)));
        }
        self.send_the_poll();
    }

    /// What those who are on take with them to another map, where they have new ids and no points.
    fn places_in_the_draw(&self) -> Vec<(Fingerprint, Decree)> {
        let Some(state) = self.host().map(Host::state) else { return Vec::new() };
        // Bots and newcomers start there from nothing, so only the turns beyond everybody's count.
        let level = state.players.iter().map(|player| player.turns_as_hunter).min().unwrap_or(0);
        let place = |present: Present| {
            let player = state.player(present.player)?;
            let (turns_as_hunter, side) =
                (player.turns_as_hunter - level, player.last_side(state.phase));
            Some((present.key, Decree::Credit { points: 0, turns_as_hunter, side }))
        };
        self.present().filter_map(place).collect()
    }

    /// Makes the content for a map, or for the present one. If that cannot be done, it stays as it is.
    fn load(&mut self, id: Option<&String>) {
        let map = id.and_then(|id| self.stock.maps.get(id)).unwrap_or(&self.content.map);
        match self.stock.library.content(map.clone(), &self.config.rules()) {
            Ok(content) if content == self.content => {}
            Ok(content) => (self.packed_content, self.content) = (pack_content(&content), content),
            Err(why) => self.log.add(
                Level::Error,
                format!("The last match's map and rules are played again: {why}"),
            ),
        }
    }
}
