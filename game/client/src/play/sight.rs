//! What a player sees of a match.

use ph_rules::{Arena, Body, Phase, Refusal, Side};
use ph_view::{Camera, Frame, Highlight, Look, Reel, aimed_piece};

use super::spectator::Spectator;

pub(crate) struct Sight {
    pub look: Look,
    /// Whether the player has swapped their side's usual first or third person.
    pub swaps_perspective: bool,
    pub field_of_view: f32,
}

impl Sight {
    /// `None` for a player who is in the dark.
    pub(crate) fn frame(&self, arena: &Arena, reel: &Reel, spectator: &Spectator) -> Option<Frame> {
        let (look, field_of_view) = (self.look, self.field_of_view);
        let Some(body) = &reel.view().body else {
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
        (me.sighting.figure.yaw, me.look) = (Body { aim: look.aim(), ..*body }.figure().yaw, look);

        let is_first_person = (body.side() == Side::Hunters) != self.swaps_perspective;
        let camera = if is_first_person { Camera::first_person } else { Camera::chase };
        let mut frame =
            reel.frame(Camera { field_of_view, ..camera(arena, &me.sighting.figure, look) });
        frame
            .subjects
            .iter_mut()
            .filter(|subject| subject.sighting.handle == body.handle)
            .for_each(|subject| *subject = me);
        frame.seen_from = is_first_person.then_some(body.handle);
        frame.highlight = body.hider().and_then(|_| {
            let piece = aimed_piece(arena, &frame.camera)?;
            let answer = body.may_become(arena, piece);
            (answer != Err(Refusal::OutOfReach))
                .then_some(Highlight { piece, is_allowed: answer.is_ok() })
        });
        Some(frame)
    }
}
