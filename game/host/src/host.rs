//! One match, tick by tick.

use std::collections::BTreeSet;
use std::sync::Arc;

use ph_bots::Skill;
use ph_content::Content;
use ph_lockstep::Runner;
use ph_record::{Batch, Header, Recorder};
use ph_recording::MatchFormat;
use ph_rules::{
    Act, Arena, Controls, Decree, Departed, MAX_PLAYERS, Name, Outfit, Phase, Player, PlayerId,
    PropHunt, State, TickInput, View, Viewer, Wish,
};
use serde_json::value::RawValue;

use crate::Secret;
use crate::crew::Crew;

/// Runs and records a match, starts its rounds, and fills it with bots.
pub struct Host {
    header: Header,
    recorder: Recorder<MatchFormat>,
    secret: Secret,
    crew: Crew,
    /// What has come in for the next tick.
    next: TickInput,
    next_id: PlayerId,
    /// While this is set, no round starts.
    pub is_in_a_lobby: bool,
    /// That of the bots who join from now on.
    pub bot_skill: Skill,
}

impl Host {
    pub fn new(content: Content, secret: Secret) -> Self {
        let source = RawValue::from_string(content.to_json()).expect("content is JSON");
        let arena = Arc::new(Arena::new(content));
        Self {
            crew: Crew::new(&arena),
            recorder: Recorder::new(Runner::start(arena, source.get().as_bytes())),
            header: Header::new::<MatchFormat>(source),
            secret,
            next: TickInput::default(),
            next_id: PlayerId(0),
            is_in_a_lobby: false,
            bot_skill: Skill::default(),
        }
    }

    /// What this match's recording starts with.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The true run, which only the host's own side may look at. Players get a [`view`](Self::view).
    pub fn runner(&self) -> &Runner<PropHunt> {
        self.recorder.runner()
    }

    pub fn arena(&self) -> &Arc<Arena> {
        self.runner().content()
    }

    pub fn state(&self) -> &State {
        &self.runner().now().state
    }

    pub fn is_over(&self) -> bool {
        self.state().phase == Phase::Over
    }

    /// What a player may know of the latest tick.
    pub fn view(&self, player: PlayerId) -> View {
        View::new(self.arena(), self.state(), self.runner().events(), Viewer::Player(player))
    }

    /// Lets a new person in on the next tick.
    pub fn join(&mut self, name: Name, wish: Wish) -> PlayerId {
        let player = self.new_id();
        self.seat(player, name, wish);
        player
    }

    /// Lets in a person who may have been in the match before, or be in it still.
    pub fn seat(&mut self, player: PlayerId, name: Name, wish: Wish) {
        let seated = self.seated();
        if seated.len() >= MAX_PLAYERS && !seated.contains(&player) {
            self.next.acts.extend(self.bot_to_give_way(&seated).map(Act::Leave));
        }
        self.act(Act::Join { player, name, is_bot: false, wish });
    }

    /// Brings in the bots of an earlier match, and the people who stay. Everybody keeps their id and
    /// points, those who are away too, and the rounds count on.
    pub fn go_on_from(&mut self, before: &Self, stays: impl Fn(PlayerId) -> bool) {
        self.next_id = before.next_id;
        let state = before.state();
        self.act(Act::Resume(state.round));
        for player in &state.players {
            let Player { id, points, turns_as_hunter, .. } = *player;
            if player.is_bot {
                self.hire(id);
            } else if stays(id) {
                self.seat(id, player.name, player.wish);
            }
            let side = player.last_side(state.phase);
            self.act(Act::Decree(id, Decree::Credit { points, turns_as_hunter, side }));
        }
        for gone @ &Departed { id, points, turns_as_hunter, .. } in &state.departed {
            let side = gone.last_side(state.phase);
            self.act(Act::Decree(id, Decree::Credit { points, turns_as_hunter, side }));
        }
    }

    /// Whether another person can join, if need be in a bot's place.
    pub fn has_room(&self) -> bool {
        let seated = self.seated();
        seated.len() < MAX_PLAYERS || self.bot_to_give_way(&seated).is_some()
    }

    /// Queues an act for the next tick.
    pub fn act(&mut self, act: Act) {
        self.next.acts.push(act);
    }

    /// How many acts the next tick has so far.
    pub fn acts_waiting(&self) -> usize {
        self.next.acts.len()
    }

    /// Sets a person's controls for the next tick. Call it at most once for each, once they are in the match.
    pub fn control(&mut self, player: PlayerId, controls: Controls) {
        self.next.controls.push((player, controls));
    }

    /// Plays and records one tick.
    pub fn tick(&mut self) {
        // The count of players is known only on a tick that nobody comes or goes in.
        if !self.next.acts.iter().any(|act| matches!(act, Act::Join { .. } | Act::Leave(_))) {
            self.balance_bots();
        }
        self.crew.think(self.recorder.runner(), &mut self.next.controls);
        let state = &self.recorder.runner().now().state;
        // A recording has room for no more controls than a match has seats.
        self.next.controls.retain(|(player, _)| state.player(*player).is_some());
        self.next.controls.sort_unstable_by_key(|(player, _)| *player);

        if !self.is_in_a_lobby && state.is_round_due() && self.staying() >= 2 {
            self.next.acts.push(Act::StartRound(self.secret.seed("round", state.round + 1)));
            // These were meant for the old bodies, and would turn the new ones from their spawns.
            self.next.controls.clear();
        }

        let controls = Vec::with_capacity(self.next.controls.len());
        self.recorder
            .step(std::mem::replace(&mut self.next, TickInput { acts: Vec::new(), controls }));
        self.crew.dismiss_absent(&self.recorder.runner().now().state);
    }

    /// The parts of the recording that are ready to be written.
    pub fn take_batches(&mut self) -> impl Iterator<Item = Batch<MatchFormat>> {
        self.recorder.take_batches()
    }

    /// All of the recording that has not been taken yet, up to the latest tick.
    pub fn take_last_batches(&mut self) -> impl Iterator<Item = Batch<MatchFormat>> {
        self.recorder.end_batch();
        self.take_batches()
    }

    /// Who is in the match once the acts that are waiting have been played.
    fn seated(&self) -> BTreeSet<PlayerId> {
        let mut seated: BTreeSet<_> = self.state().players.iter().map(|player| player.id).collect();
        for act in &self.next.acts {
            match act {
                Act::Join { player, .. } => seated.insert(*player),
                Act::Leave(player) => seated.remove(player),
                _ => continue,
            };
        }
        seated
    }

    /// One that is out, if any is.
    fn bot_to_give_way(&self, seated: &BTreeSet<PlayerId>) -> Option<PlayerId> {
        let bots = self.state().players.iter().filter(|bot| bot.is_bot && seated.contains(&bot.id));
        bots.min_by_key(|bot| bot.body.is_some()).map(|bot| bot.id)
    }

    /// How many are sure to be connected once the acts that are waiting have been played.
    fn staying(&self) -> usize {
        let is_going = |id| {
            self.next
                .acts
                .iter()
                .any(|act| matches!(*act, Act::Drop(who) | Act::Leave(who) if who == id))
        };
        let players = self.state().players.iter();
        players.filter(|player| player.dropped_until.is_none() && !is_going(player.id)).count()
    }

    /// Bots join whenever players are lacking. A spare one stays until the round is over.
    fn balance_bots(&mut self) {
        let (state, wanted) = (self.state(), self.arena().settings().minimum_players as usize);
        let present = state.players.len();
        if present > wanted && (state.phase == Phase::WarmUp || state.is_round_due()) {
            let spare =
                state.players.iter().rev().filter(|player| player.is_bot).take(present - wanted);
            let leaves: Vec<Act> = spare.map(|player| Act::Leave(player.id)).collect();
            self.next.acts.extend(leaves);
        }
        for _ in present..wanted {
            let player = self.new_id();
            self.hire(player);
        }
    }

    fn hire(&mut self, player: PlayerId) {
        let name = self.crew.hire(player, self.secret.seed("bot", player.0), self.bot_skill);
        self.act(Act::Join { player, name, is_bot: true, wish: Wish::Any });
        let [shirt, hair, beard, ..] = self.secret.seed("outfit", player.0);
        self.act(Act::Dress(player, Outfit::pick([shirt, hair, beard])));
    }

    /// An id that nobody in this match has had.
    pub fn new_id(&mut self) -> PlayerId {
        let id = self.next_id;
        self.next_id.0 += 1;
        id
    }
}
