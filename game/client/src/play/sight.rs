//! What a player sees of a match.

use ph_rules::{Arena, Body, Figure, Phase, Shape, Side};
use ph_view::{Camera, Frame, Highlight, Look, Reel, piece_to_become, side_colour, to_glam};

use super::spectator::{Find, Spectator, finder};

pub(crate) struct Sight {
    pub look: Look,
    /// Whether the player has swapped their side's usual first or third person.
    pub swaps_perspective: bool,
    pub field_of_view: f32,
}

impl Sight {
    /// `None` for a player who is in the dark.
    pub(crate) fn frame(&self, arena: &Arena, reel: &Reel, spectator: &Spectator) -> Option<Frame> {
        let Self { look, field_of_view, .. } = *self;
        let arena = &arena.under(reel.view().shuffle);
        let Some(body) = &reel.view().body else {
            if let Some(frame) = at_the_finder(arena, reel) {
                return Some(frame);
            }
            let watched = reel.subject(spectator.watched(reel.view())?.handle)?;
            return Some(reel.frame(Camera {
                field_of_view,
                ..Camera::chase(arena, &watched.sighting.figure, look)
            }));
        };
        if body.side() == Side::Hunters && reel.view().phase == Phase::Hide {
            return None;
        }
        // The player's own turning is shown at once, not a tick later.
        let mut me = reel.subject(body.handle)?;
        me.sighting.figure.yaw = Body { aim: look.aim(), ..*body }.figure().yaw;
        me.look = look;

        let is_first_person = (body.side() == Side::Hunters) != self.swaps_perspective;
        let camera = if is_first_person { Camera::first_person } else { Camera::chase };
        let mut frame =
            reel.frame(Camera { field_of_view, ..camera(arena, &me.sighting.figure, look) });
        if let Some(own) =
            frame.subjects.iter_mut().find(|each| each.sighting.handle == body.handle)
        {
            *own = me;
        }
        frame.seen_from = is_first_person.then_some(body.handle);
        frame.highlight = body.hider().and_then(|_| {
            let piece = piece_to_become(arena, &frame.camera, body)?;
            Some(Highlight { piece, is_allowed: body.may_become(arena, piece).is_ok() })
        });
        Some(frame)
    }
}

/// From where the player was found, closing in on who found them.
fn at_the_finder(arena: &Arena, reel: &Reel) -> Option<Frame> {
    let Find { age, at: feet, by } = finder(reel)?;
    let hunter = reel.subject_of(by)?;
    let chest = to_glam(hunter.sighting.figure.feet) + glam::Vec3::Y * 1.2;
    let place =
        Figure { shape: Shape::Person { is_crouched: true }, feet, ..hunter.sighting.figure };
    let away = Look { pitch: -0.1, ..Look::along(chest - to_glam(feet)) };
    let eye = Camera::chase(arena, &place, away).eye;
    let close = (3.4 / eye.distance(chest)).clamp(0.25, Camera::USUAL_FIELD_OF_VIEW);
    let field_of_view = close + (Camera::USUAL_FIELD_OF_VIEW - close) * (-3.0 * age).exp();
    let mut frame = reel.frame(Camera::looking_at(eye, chest, field_of_view));
    if !frame.camera.has_line_to(arena, chest) {
        frame.silhouettes.push((hunter, side_colour(Side::Hunters)));
    }
    Some(frame)
}
