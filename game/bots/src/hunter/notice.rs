//! What a hunter notices. A disguise that keeps still is judged just as the furniture round it is.

use std::collections::BTreeSet;

use ph_lockstep::Tick;
use ph_math::{Fx, Vec3};
use ph_physics::Ray;
use ph_rules::{PieceId, Shape, Side, Surface, TICK_RATE, What};

use super::Quarry;
use crate::bot::Senses;
use crate::nav::Goal;
use crate::sight::pieces_near;

const TICKS_BETWEEN_GLANCES: u32 = 10;
const SURE_TO_NOTICE_DISTANCE: Fx = Fx::int(3);
/// With nothing to go on, the chance in each glance of trying something within `HUNCH_DISTANCE`.
const HUNCH_CHANCE: Fx = Fx::milli(25);
const HUNCH_DISTANCE: Fx = Fx::int(5);
/// A taunt is placed by ear to within this much, and this share of its distance.
const EAR_ERROR: Fx = Fx::milli(1500);
const EAR_ERROR_PER_METRE: Fx = Fx::milli(200);
const BEACON_ERROR: Fx = Fx::milli(500);
/// How long it looks round the place of a sound, and how soon it loses interest in getting there.
const LINGER_TICKS: u32 = 2 * TICK_RATE;
const LEAD_TICKS: u32 = 30 * TICK_RATE;

#[derive(Default)]
pub(super) struct Suspicions {
    lead: Option<Lead>,
    /// Pieces that it has paid to learn are real.
    cleared: BTreeSet<PieceId>,
}

/// A place where a prop is thought to be.
#[derive(Clone, Copy)]
struct Lead {
    point: Vec3,
    error: Fx,
    /// The beacon's ring shows which thing it is, so whatever stands in it is certain.
    is_ringed: bool,
    stage: Stage,
    until: Tick,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    New,
    Going,
    There,
}

impl Suspicions {
    /// Learns from this tick's events. True if there is a new lead to follow.
    pub(super) fn listen(&mut self, senses: &mut Senses, quarry: &mut Option<Quarry>) -> bool {
        self.lead.take_if(|lead| senses.view.tick > lead.until);
        let mut is_new = false;
        for event in &senses.view.events {
            let is_mine = event.player == Some(senses.me);
            match event.what {
                What::Decoy { piece, .. } => {
                    self.cleared.extend(is_mine.then_some(piece));
                    quarry.take_if(|quarry| is_mine && quarry.thing == Surface::Piece(piece));
                }
                What::Hit { .. } if is_mine => {
                    quarry.take_if(|quarry| matches!(quarry.thing, Surface::Piece(_)));
                    quarry.iter_mut().for_each(|quarry| quarry.is_sure = true);
                }
                What::Out { at, .. } => {
                    self.lead.take_if(|lead| lead.point.is_within(lead.error * 3, at));
                }
                What::Taunted { at, .. } => {
                    is_new |= self.hear(
                        senses,
                        at,
                        EAR_ERROR + (at - senses.eye).length() * EAR_ERROR_PER_METRE,
                        false,
                    )
                }
                What::Beacon { at } => is_new |= self.hear(senses, at, BEACON_ERROR, true),
                _ => {}
            }
        }
        is_new
    }

    /// Takes a sound as the lead, unless the present one is nearer or much the same.
    fn hear(&mut self, senses: &mut Senses, at: Vec3, error: Fx, is_ringed: bool) -> bool {
        let distance = |point: Vec3| (point - senses.eye).length();
        if let Some(lead) = self.lead.filter(|lead| lead.is_ringed >= is_ringed)
            && distance(lead.point) < distance(at) + error * 2
        {
            return false;
        }
        let mut astray = || if is_ringed { Fx::ZERO } else { senses.rng.between(-error, error) };
        // An ear may mistake the spot, but it gets the room right.
        let source = at + Vec3::up(Fx::milli(150));
        let way = Ray::between(source, source + Vec3::new(astray(), Fx::HALF, astray()));
        let wall = senses.arena.world().only(Surface::is_wall).cast(&way);
        let point = way.at(wall.map_or(way.length, |hit| hit.distance.half()));
        self.lead = Some(Lead {
            point,
            error,
            is_ringed,
            stage: Stage::New,
            until: senses.view.tick + LEAD_TICKS,
        });
        true
    }

    /// After a detour, the way to the lead has to be found again.
    pub(super) fn resume(&mut self) {
        self.lead
            .iter_mut()
            .filter(|lead| lead.stage == Stage::Going)
            .for_each(|lead| lead.stage = Stage::New);
    }

    /// Makes the place where a prop was last seen the lead.
    pub(super) fn follow(&mut self, point: Vec3, now: Tick) {
        self.lead = Some(Lead {
            point,
            error: Fx::ONE,
            is_ringed: false,
            stage: Stage::New,
            until: now + LEAD_TICKS,
        });
    }

    /// The way to the lead, once it is time to go there.
    pub(super) fn next_goal(&mut self) -> Option<Goal> {
        // Still on the way, with the walk over, means that there is no way.
        self.lead.take_if(|lead| lead.stage == Stage::Going);
        let lead = self.lead.as_mut()?;
        lead.stage = Stage::Going;
        Some(Goal { point: lead.point, within: Fx::int(2) })
    }

    /// Where to look, for as long as it stays at the lead's place.
    pub(super) fn linger(&mut self, senses: &Senses) -> Option<Vec3> {
        let lead = self.lead.as_mut()?;
        if lead.stage == Stage::Going && lead.point.is_within(Fx::int(4), senses.eye) {
            (lead.stage, lead.until) = (Stage::There, senses.view.tick + LINGER_TICKS);
        }
        (lead.stage == Stage::There).then(|| lead.point - senses.eye)
    }

    /// Now and then, something to shoot: what it is, whether that is certain, and where to aim.
    pub(super) fn glance(
        &mut self,
        senses: &mut Senses,
        may_guess: bool,
    ) -> Option<(Surface, bool, Vec3)> {
        if !senses.view.tick.0.wrapping_add(senses.me.0).is_multiple_of(TICKS_BETWEEN_GLANCES) {
            return None;
        }
        let props = senses.view.sightings.iter().filter(|sighting| sighting.side == Side::Props);
        let is_ringed = |feet: Vec3| {
            self.lead
                .is_some_and(|lead| lead.is_ringed && lead.point.is_within(BEACON_ERROR * 2, feet))
        };
        // What is far off is easily overlooked: at twice the sure distance, every other glance.
        let range = SURE_TO_NOTICE_DISTANCE / senses.rng.between(Fx::ZERO, Fx::ONE);
        let obvious = props.clone().filter(|sighting| {
            let is_a_person = matches!(sighting.figure.shape, Shape::Person { .. });
            (is_a_person || !sighting.is_at_rest || is_ringed(sighting.figure.feet))
                && sighting.figure.feet.is_within(range, senses.eye)
                && senses.is_in_field_of_view(sighting.figure.feet)
        });
        let mut obvious = obvious.map(|sighting| Surface::Figure(sighting.handle));
        if let Some(found) =
            obvious.find_map(|thing| Some((thing, true, senses.visible_mark(thing)?)))
        {
            return Some(found);
        }

        let (centre, distance) = match self.lead {
            _ if !may_guess => return None,
            Some(lead) if lead.stage == Stage::There => (lead.point, lead.error + Fx::HALF),
            _ if senses.rng.chance(HUNCH_CHANCE) => (senses.eye, HUNCH_DISTANCE),
            _ => return None,
        };
        let arena = senses.arena;
        let pieces = pieces_near(arena, centre, distance)
            .into_iter()
            .filter(|id| !self.cleared.contains(id));
        let pieces = pieces.filter_map(|id| {
            arena
                .piece(id)
                .map(|piece| (Surface::Piece(id), piece.placed.origin, piece.placed.kind))
        });
        let wearable = pieces
            .filter(|(.., kind)| arena.kind(*kind).refusal.is_none())
            .map(|(thing, at, _)| (thing, at));
        let things = wearable
            .chain(props.map(|sighting| (Surface::Figure(sighting.handle), sighting.figure.feet)));
        let is_near = |at: Vec3| {
            at.flat().is_within(distance * Fx::milli(1400), centre.flat())
                && (at.y - centre.y).abs() < Fx::int(2)
        };
        let things: Vec<_> =
            things.filter(|(_, at)| is_near(*at) && senses.is_in_field_of_view(*at)).collect();
        let &(thing, _) = senses.rng.pick(&things)?;
        Some((thing, false, senses.visible_mark(thing)?))
    }
}
