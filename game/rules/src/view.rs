//! What a viewer may know. This alone decides what leaves the host, for people and bots alike.

use arrayvec::ArrayVec;
use ph_content::{SpectateCamera, Weapon};
use ph_lockstep::Tick;
use ph_math::Vec3;
use serde::{Deserialize, Serialize};

use crate::{
    Aim, Arena, Body, Event, Figure, Handle, MAX_PLAYERS, Name, Outfit, Phase, Player, PlayerId,
    Shuffle, Side, State, What,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Player(PlayerId),
    /// Somebody reviewing a recording, from whom nothing is hidden.
    Reviewer,
}

/// One tick of a match, as one viewer may know it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub tick: Tick,
    pub round: u32,
    pub phase: Phase,
    pub phase_ends: Tick,
    pub is_beacon_lit: bool,
    /// For [`Arena::under`].
    pub shuffle: Shuffle,
    pub me: Option<PlayerId>,
    /// The viewer's own body, while they are in.
    pub body: Option<Body>,
    /// Every player, in order of id.
    pub standings: Vec<Standing>,
    /// Every body and clone that the viewer may see, their own too, in order of handle.
    pub sightings: Vec<Sighting>,
    pub events: Vec<Event>,
}

/// A line of the scoreboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub id: PlayerId,
    pub name: Name,
    pub outfit: Outfit,
    pub is_bot: bool,
    pub is_dropped: bool,
    pub is_frozen: bool,
    pub side: Option<Side>,
    /// They began the round as a prop, and now hunt.
    pub is_turned: bool,
    pub is_in: bool,
    pub points: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    pub handle: Handle,
    pub side: Side,
    pub figure: Figure,
    /// A disguise at rest blocks hunters.
    pub is_at_rest: bool,
    /// `None` for a disguised prop that is seen from the hunters' side, and for a clone.
    pub identity: Option<Identity>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub player: PlayerId,
    pub aim: Aim,
    pub weapon: Option<Weapon>,
    /// Whether the viewer, once out, may watch over this player's shoulder.
    pub may_follow: bool,
}

/// How much of the props a viewer knows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Insight {
    Nothing,
    Outsides,
    Everything,
}

/// All that the filter asks about a viewer.
struct Clearance<'a> {
    state: &'a State,
    viewer: Viewer,
    props: Insight,
    /// Out, in a match where those who are out may watch nobody.
    is_blind: bool,
    /// The one side that they may follow, or `None` for both.
    follows: Option<Side>,
    /// Where they listen from. A watcher hears every taunt.
    ears: Option<Vec3>,
}

impl View {
    pub fn new(arena: &Arena, state: &State, events: &[Event], viewer: Viewer) -> Self {
        let mut view = Self::default();
        view.update(arena, state, events, viewer);
        view
    }

    /// Makes this the viewer's view of `state` and the `events` that led to it, in the same memory.
    pub fn update(&mut self, arena: &Arena, state: &State, events: &[Event], viewer: Viewer) {
        let me = match viewer {
            Viewer::Player(id) => state.player(id),
            Viewer::Reviewer => None,
        };
        let clearance = Clearance::new(arena, state, viewer, me);
        (self.tick, self.round, self.phase, self.phase_ends) =
            (state.tick, state.round, state.phase, state.phase_ends);
        (self.is_beacon_lit, self.shuffle) = (state.next_beacon.is_some(), state.shuffle);
        (self.me, self.body) = (me.map(|me| me.id), me.and_then(|me| me.body));

        self.standings.clear();
        self.standings.extend(state.players.iter().map(|player| clearance.standing(player)));

        // Nameless things must not come in the players' order, which would name them.
        self.sightings.clear();
        let handles =
            state.players.iter().filter_map(|player| Some((player.body.as_ref()?.handle, player)));
        let mut by_handle: ArrayVec<_, MAX_PLAYERS> = handles.collect();
        by_handle.sort_unstable_by_key(|(handle, _)| *handle);
        self.sightings
            .extend(by_handle.iter().filter_map(|(_, player)| clearance.sighting(player)));
        for clone in state
            .clones
            .iter()
            .filter(|_| !clearance.is_blind && clearance.props != Insight::Nothing)
        {
            let place = self.sightings.partition_point(|other| other.handle < clone.handle);
            self.sightings.insert(
                place,
                Sighting {
                    handle: clone.handle,
                    side: Side::Props,
                    figure: clone.figure,
                    is_at_rest: true,
                    identity: None,
                },
            );
        }
        self.events.clear();
        self.events.extend(events.iter().filter_map(|event| clearance.event(arena, event)));
        if clearance.props != Insight::Everything {
            self.events.sort_by_key(|event| sign_at(&event.what).map(Vec3::to_array));
        }
    }

    pub fn standing(&self, id: PlayerId) -> Option<&Standing> {
        self.standings.iter().find(|standing| standing.id == id)
    }

    /// Whether an admin has frozen the viewer.
    pub fn is_frozen(&self) -> bool {
        self.me.and_then(|me| self.standing(me)).is_some_and(|me| me.is_frozen)
    }

    pub fn sighting(&self, handle: Handle) -> Option<&Sighting> {
        let place = self.sightings.binary_search_by_key(&handle, |sighting| sighting.handle);
        place.ok().map(|place| &self.sightings[place])
    }

    /// The body of a player whom the viewer can tell from the furniture.
    pub fn sighting_of(&self, player: PlayerId) -> Option<&Sighting> {
        self.sightings
            .iter()
            .find(|sighting| sighting.identity.is_some_and(|who| who.player == player))
    }
}

impl<'a> Clearance<'a> {
    fn new(arena: &Arena, state: &'a State, viewer: Viewer, me: Option<&Player>) -> Self {
        let (side, body) = (me.and_then(|me| me.side), me.and_then(|me| me.body.as_ref()));
        // Only those who have had their life get the setting's camera. A late arrival with no
        // body knows what hunters know, so that joining only to watch shows nothing more.
        let camera = match (side, body) {
            _ if viewer == Viewer::Reviewer || !state.phase.is_in_play() => SpectateCamera::Anybody,
            (Some(_), None) => arena.settings().spectate_camera,
            _ => SpectateCamera::OwnSide,
        };
        let side = side.unwrap_or(Side::Hunters);
        let props = match (camera, side) {
            (SpectateCamera::Anybody, _) | (SpectateCamera::OwnSide, Side::Props) => {
                Insight::Everything
            }
            (SpectateCamera::OwnSide, Side::Hunters) if state.phase == Phase::Seek => {
                Insight::Outsides
            }
            _ => Insight::Nothing,
        };
        let (is_blind, follows) =
            (camera == SpectateCamera::Nobody, (camera != SpectateCamera::Anybody).then_some(side));
        Self {
            state,
            viewer,
            props,
            is_blind,
            follows,
            ears: body.map(|body| body.motion.position),
        }
    }

    fn is_me(&self, player: Option<PlayerId>) -> bool {
        player.map(Viewer::Player) == Some(self.viewer)
    }

    fn knows_points_of(&self, player: &Player) -> bool {
        self.props == Insight::Everything
            || player.side != Some(Side::Props)
            || self.is_me(Some(player.id))
    }

    fn standing(&self, player: &Player) -> Standing {
        Standing {
            id: player.id,
            name: player.name,
            outfit: player.outfit,
            is_bot: player.is_bot,
            is_dropped: player.dropped_until.is_some(),
            is_frozen: player.is_frozen,
            side: player.side,
            is_turned: player.is_turned,
            is_in: player.body.is_some(),
            points: if self.knows_points_of(player) {
                player.points
            } else {
                player.points_before_round
            },
        }
    }

    fn sighting(&self, player: &Player) -> Option<Sighting> {
        let body = player.body.as_ref().filter(|_| !self.is_blind)?;
        let is_known = match (body.side(), self.props) {
            (Side::Props, Insight::Nothing) => return None,
            (Side::Props, Insight::Outsides) => body.worn().is_none(),
            _ => true,
        };
        let identity = is_known.then(|| Identity {
            player: player.id,
            aim: body.aim,
            weapon: body.arms().map(|arms| arms.held),
            may_follow: self.follows.is_none_or(|side| side == body.side()),
        });
        let is_at_rest = body.motion.is_at_rest();
        Some(Sighting {
            handle: body.handle,
            side: body.side(),
            figure: body.figure(),
            is_at_rest,
            identity,
        })
    }

    fn event(&self, arena: &Arena, event: &Event) -> Option<Event> {
        if self.viewer == Viewer::Reviewer || self.is_me(event.player) {
            return Some(*event);
        }
        let knows_all = self.props == Insight::Everything;
        let sign = match self.props {
            Insight::Everything => Some(*event),
            Insight::Outsides => Some(Event { player: None, ..*event }),
            Insight::Nothing => None,
        };
        let is_told = match event.what {
            What::Taunted { at, .. } => {
                return sign.filter(|_| {
                    self.ears.is_none_or(|ears| ears.is_within(arena.settings().taunt_range, at))
                });
            }
            What::Disguised { .. } | What::ShowedFace { .. } | What::Beacon { .. } => return sign,
            What::Refused { .. } | What::Bookmark | What::Healed { .. } => false,
            What::Hurt { .. } | What::Cloned { .. } => knows_all,
            What::Scored { .. } => event
                .player
                .and_then(|id| self.state.player(id))
                .is_some_and(|player| self.knows_points_of(player)),
            What::Fired { .. } | What::Hit { .. } | What::Decoy { .. } | What::Popped { .. } => {
                !self.is_blind
            }
            What::Joined { .. }
            | What::Dropped
            | What::Returned
            | What::Left
            | What::TookOver { .. }
            | What::RoundStarted { .. }
            | What::Spawned { .. }
            | What::SeekStarted
            | What::RoundEnded { .. }
            | What::MatchEnded
            | What::Out { .. }
            | What::Renamed { .. }
            | What::Frozen { .. }
            | What::Shuffled { .. }
            | What::Armed { .. }
            | What::BeaconLit => true,
        };
        is_told.then_some(*event)
    }
}

/// Where a prop gave a sign of itself: something that hunters see or hear with no name on it.
fn sign_at(what: &What) -> Option<Vec3> {
    match *what {
        What::Disguised { at, .. }
        | What::ShowedFace { at }
        | What::Taunted { at, .. }
        | What::Beacon { at } => Some(at),
        _ => None,
    }
}
