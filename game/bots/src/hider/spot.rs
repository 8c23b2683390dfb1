//! Choosing what to be and where: a copy of a piece, standing where another of its kind might.

use ph_math::{Fx, Vec3};
use ph_physics::Ray;
use ph_rules::{PERSON, PieceId, Placed, Side, Surface};

use super::danger::Danger;
use super::poses::{KNEE, poses_round};
use crate::bot::Senses;
use crate::thing::pieces_near;

/// A spot may be this far below its piece, as the floor is below a table.
const DROP: Fx = Fx::milli(1200);
/// A table can be jumped onto, but not a wardrobe.
const HIGHEST_PERCH: Fx = Fx::ONE;
const WAY_OUT: Fx = Fx::milli(700);
const LIFT: Fx = Fx::milli(120);

/// What counts against a spot, in the units of oddness.
const CROWDED: Fx = Fx::milli(400);
const CROWDED_WITHIN: Fx = Fx::int(6);
/// For a shape with no health at all, and less for each point up to `STURDY`.
const FRAIL: Fx = Fx::milli(150);
const STURDY: u32 = 100;
const BARS_THE_WAY: Fx = Fx::milli(600);
const DETOUR: Fx = Fx::milli(500);
const ON_FURNITURE: Fx = Fx::milli(80);
const NEW_SHAPE: Fx = Fx::milli(100);
/// For each metre that a known hunter is nearer than `SAFE`, or that the way leads towards one.
const PERIL: Fx = Fx::milli(60);
const SAFE: Fx = Fx::int(25);

/// A place to hide.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// The piece to become, and a point of it to walk to.
    pub piece: PieceId,
    pub piece_at: Vec3,
    pub placed: Placed,
}

/// The ring round a point in which to look.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub centre: Vec3,
    pub least: Fx,
    pub most: Fx,
    /// How far up or down.
    pub height: Fx,
    /// Whether to prefer a spot with no wall between it and the centre.
    pub is_this_room: bool,
}

/// A choice in the making. It weighs one piece a tick, so that no tick runs long.
pub(super) struct Choice {
    range: Range,
    pieces: Vec<PieceId>,
    to_weigh: u32,
    best: Option<(Fx, Spot)>,
}

impl Choice {
    pub(super) fn new(senses: &mut Senses, range: Range) -> Self {
        let mut pieces = pieces_near(senses.arena, range.centre, range.most, range.height);
        senses.rng.shuffle(&mut pieces);
        Self { range, pieces, to_weigh: senses.knack.pieces_weighed, best: None }
    }

    pub(super) fn is_made(&self) -> bool {
        self.to_weigh == 0 || self.pieces.is_empty()
    }

    pub(super) fn best(&self) -> Option<Spot> {
        self.best.map(|(_, spot)| spot)
    }

    pub(super) fn weigh_another(&mut self, senses: &mut Senses, danger: &Danger) {
        let Some(id) = self.pieces.pop() else { return };
        let Some(like) = senses.arena.piece(id).map(|piece| piece.placed) else { return };
        let piece_at = like.origin + Vec3::up(senses.arena.kind(like.kind).hull.height.half());
        if senses.navigator.is_out_of_reach(piece_at) {
            return;
        }
        let mut poses = poses_round(senses, id, &like);
        poses.retain(|pose| !pose.origin.is_within(self.range.least, self.range.centre));
        let error = senses.knack.misjudgement;
        for pose in poses {
            let Some(placed) = stand(senses, &like, pose) else { continue };
            let detour = if self.is_walled_off(senses, placed.origin) { DETOUR } else { Fx::ZERO };
            let cost =
                drawbacks(senses, danger, &placed) + detour + senses.rng.between(Fx::ZERO, error);
            // Oddness is slow to judge, and can only add.
            if self.best.is_some_and(|(best, _)| best <= cost) {
                continue;
            }
            let cost = cost
                + senses.oddness(&placed, Surface::Figure(senses.body.handle))
                + if bars_the_way(senses, &placed) { BARS_THE_WAY } else { Fx::ZERO };
            if self.best.is_none_or(|(best, _)| cost < best) && has_a_way_out(senses, &placed) {
                self.best = Some((cost, Spot { piece: id, piece_at, placed }));
            }
        }
        self.to_weigh -= u32::from(self.best.is_some());
    }

    /// Whether a move that is meant to be a few steps would take it round a wall.
    fn is_walled_off(&self, senses: &Senses, place: Vec3) -> bool {
        let ray = Ray::between(self.range.centre + KNEE, place + KNEE);
        self.range.is_this_room && senses.arena.world().only(Surface::is_wall).cast(&ray).is_some()
    }
}

/// The pose as a hull would come to rest in it, if it can, in the same room as its like.
fn stand(senses: &Senses, like: &Placed, pose: Placed) -> Option<Placed> {
    let (space, hull) = (senses.arena.for_bodies(), senses.arena.kind(pose.kind).hull);
    let start = pose.origin + Vec3::up(LIFT);
    let fences = senses.arena.world().only(|it| it.is_wall() || *it == Surface::Barrier);
    if !space.fits(&hull, start)
        || fences.cast(&Ray::between(like.origin + KNEE, pose.origin + KNEE)).is_some()
    {
        return None;
    }
    let origin = space.land(&hull, start, LIFT + DROP)?.feet;
    (perch(senses, origin) < HIGHEST_PERCH).then_some(Placed { origin, ..pose })
}

/// How far above the building's floor a place is.
fn perch(senses: &Senses, at: Vec3) -> Fx {
    let down = Ray { origin: at + Vec3::up(LIFT), direction: -Vec3::Y, length: HIGHEST_PERCH * 2 };
    let floor = senses.arena.world().only(Surface::is_wall).cast(&down);
    floor.map_or(down.length, |hit| hit.distance) - LIFT
}

/// Whether people could walk up to it from two sides, and pass it on neither of the others.
fn bars_the_way(senses: &Senses, placed: &Placed) -> bool {
    let size = senses.arena.kind(placed.kind).prop.size;
    let [side, _, front] = placed.rotation.axes;
    let [across, along] = [(side, size.x), (front, size.z)].map(|(axis, length)| {
        let way = axis * (length.half() + PERSON.radius + LIFT);
        [way, -way].map(|way| {
            senses.arena.for_bodies().fits(&PERSON, placed.origin + way + Vec3::up(LIFT))
        })
    });
    matches!([across, along], [[true, true], [false, false]] | [[false, false], [true, true]])
}

/// Whether a hull can slide out of its spot to where a person has room, and so get in as well.
fn has_a_way_out(senses: &Senses, placed: &Placed) -> bool {
    let (space, hull) = (senses.arena.for_bodies(), senses.arena.kind(placed.kind).hull);
    let feet = placed.origin + Vec3::up(LIFT.half());
    let [side, _, front] = placed.rotation.axes;
    [front, -front, side, -side]
        .into_iter()
        .map(|way| way * WAY_OUT)
        .any(|way| space.fits(&PERSON, feet + way) && space.sweep(&hull, feet, way) == Fx::ONE)
}

/// All that is wrong with a spot, its looks aside.
fn drawbacks(senses: &Senses, danger: &Danger, placed: &Placed) -> Fx {
    let (at, feet) = (placed.origin, senses.feet());
    let mut mates = senses.others(Side::Props).filter(|mate| mate.is_at_rest);
    let faults = [
        (mates.any(|mate| mate.figure.feet.is_within(CROWDED_WITHIN, at)), CROWDED),
        (perch(senses, at) > LIFT, ON_FURNITURE),
        (senses.body.worn().is_some_and(|worn| worn.kind != placed.kind), NEW_SHAPE),
    ];
    let health = senses.arena.kind(placed.kind).health.min(STURDY);
    let frailty = FRAIL * Fx::ratio((STURDY - health) as i32, STURDY as i32);
    let peril = danger.nearest(at).map_or(Fx::ZERO, |hunter| {
        let theirs = (hunter - at).length();
        (SAFE - theirs).max(Fx::ZERO) + ((at - feet).length() - theirs).max(Fx::ZERO) * 2
    });
    let start = frailty + peril * PERIL;
    faults.into_iter().filter(|(has, _)| *has).fold(start, |sum, (_, fault)| sum + fault)
}
