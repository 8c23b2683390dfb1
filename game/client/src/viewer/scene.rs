//! What a review shows at its present moment, in a window or in a file.

use eframe::egui::{Color32, Ui};
use glam::Vec3;
use ph_review::{Layer, Lens, Review};
use ph_rules::{Phase, Side};
use ph_view::{Camera, Frame, Reel, Subject, side_colour};

use crate::hud::Hud;
use crate::theme::colour_of;

const GHOST: Vec3 = Vec3::new(1.0, 0.45, 0.95);

pub(crate) struct Scene {
    pub reel: Reel,
    /// `None` for a hunter who is in the dark, when only what they knew is shown.
    pub frame: Option<Frame>,
}

impl Scene {
    /// A player who has no body just now gives way to the overview.
    pub(crate) fn new(review: &Review, free_camera: Option<Camera>, aspect: f32) -> Self {
        let arena = &review.arena().under(review.view().shuffle);
        let reel = Reel::of(review.recent(), review.share());
        let followed = review.followed().and_then(|body| reel.subject(body.handle));
        let mut frame = reel.frame(match (followed, free_camera) {
            (Some(body), _) if review.is_through_eyes() => {
                Camera::first_person(arena, &body.sighting.figure, body.look)
            }
            (Some(body), _) => Camera::chase(arena, &body.sighting.figure, body.look),
            (None, Some(camera)) if review.lens == Lens::Free => camera,
            (None, _) => Camera::overview(&review.layout, review.storey, aspect),
        });
        frame.seen_from =
            followed.filter(|_| review.is_through_eyes()).map(|body| body.sighting.handle);

        frame.silhouettes = silhouettes(review, &frame);

        let view = review.view();
        let is_blindfolded =
            view.phase == Phase::Hide && view.body.is_some_and(|body| body.side() == Side::Hunters);
        Self { frame: (!is_blindfolded || followed.is_none()).then_some(frame), reel }
    }

    /// Names, the clock, and whichever layers are drawn with lines and words.
    pub(crate) fn paint_over(&self, ui: &Ui, review: &Review) {
        let keys = crate::bindings::Bindings::default();
        let hud = Hud::new(ui, review.arena(), &self.reel, &keys);
        let knows_all = !review.shows(Layer::Knowledge);
        if let Some(frame) = &self.frame {
            for body in &frame.subjects {
                let sighting = &body.sighting;
                let is_own = frame.seen_from == Some(body.sighting.handle);
                // To one who cannot tell it from the furniture, a disguise has no trail or hull.
                if sighting.identity.is_none() || is_own {
                    continue;
                }
                if review.shows(Layer::Trails) {
                    hud.trail(
                        &frame.camera,
                        &review.trail(sighting.handle),
                        colour_of(sighting.side),
                    );
                }
                if review.shows(Layer::Hulls) {
                    hud.hull(&frame.camera, &sighting.figure, Color32::LIGHT_GREEN);
                    hud.solids(&frame.camera, &sighting.figure, Color32::LIGHT_RED);
                }
            }
            let is_from_afar = frame.camera.cut_above.is_some();
            if is_from_afar {
                hud.pins(frame);
            }
            hud.name_tags(frame, is_from_afar || (knows_all && review.shows(Layer::XRay)));
            if !knows_all {
                hud.sounds(&frame.camera);
            }
            if frame.seen_from.is_some() {
                hud.crosshair(frame);
            }
        } else {
            hud.banner();
        }
        // A tick that is damaged has no players, and no clock.
        if !review.view().standings.is_empty() {
            hud.clock();
            hud.feed();
        }
        if review.shows(Layer::Scores)
            || matches!(review.view().phase, Phase::Result(_) | Phase::Over)
        {
            hud.scores();
        }
    }
}

/// The props under X-ray, and the ghosts.
fn silhouettes(review: &Review, frame: &Frame) -> Vec<(Subject, Vec3)> {
    let mut shown = Vec::new();
    if review.shows(Layer::XRay) {
        let props = frame.subjects.iter().filter(|body| body.sighting.side == Side::Props);
        shown.extend(props.map(|body| (*body, side_colour(Side::Props))));
    }
    for ghost in Reel::of(review.ghosts(), review.share()).frame(frame.camera).subjects {
        // A ghost that is exactly where its body is would only hide it.
        if frame.subjects.iter().all(|body| body.sighting.figure != ghost.sighting.figure) {
            shown.push((ghost, GHOST));
        }
    }
    let own = review.chosen.filter(|_| frame.seen_from.is_some());
    shown.retain(|(body, _)| body.sighting.identity.is_some_and(|who| Some(who.player) != own));
    shown
}
