//! Marks that point at things in the world: names over heads, and where sounds came from.

use std::f32::consts::TAU;

use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use glam::Vec3;
use ph_content::plain;
use ph_rules::{PlayerId, Side, What};
use ph_view::{Camera, Frame, Look, to_glam};

use super::{Hud, fade};
use crate::theme::{GOLD, PAPER, PLATE, colour_of, paint_sign};

const TAG_RANGE: f32 = 25.0;
const PIN_RADIUS: f32 = 6.0;
/// How near to a body a click has to be, in points.
const CLICK_REACH: f32 = 30.0;
const SOUND_SECONDS: f32 = 2.5;
/// A sound is placed no better than an ear could: to one of twelve ways.
const SOUND_WAYS: f32 = 12.0;

impl Hud<'_> {
    /// Names fade with distance and hide behind walls, unless they are a prop's team-mates' or
    /// `all` are wanted.
    pub(crate) fn name_tags(&self, frame: &Frame, all: bool) {
        let my_side = self.view.me.and_then(|me| self.view.standing(me)?.side);
        for subject in &frame.subjects {
            let (sighting, camera) = (&subject.sighting, &frame.camera);
            let is_another = |who: &ph_rules::Identity| {
                Some(who.player) != self.view.me && frame.seen_from != Some(sighting.handle)
            };
            let Some(who) = sighting.identity.filter(is_another) else { continue };
            // A team-mate of today may be a hunter in a minute.
            let is_a_secret = self.arena.settings().found_props_hunt
                && self.view.body.is_some()
                && self.view.phase.is_in_play();
            if is_a_secret && matches!(sighting.figure.shape, ph_rules::Shape::Prop { .. }) {
                continue;
            }
            let crown = to_glam(sighting.figure.feet)
                + Vec3::Y * sighting.figure.shape.hull(self.arena).height.to_f32();
            let strength = if all || (my_side, sighting.side) == (Some(Side::Props), Side::Props) {
                0.9
            } else if camera.has_line_to(self.arena, crown - Vec3::Y * 0.1) {
                fade(crown.distance(camera.eye), TAG_RANGE)
            } else {
                continue;
            };
            let Some(at) = self.place_of(camera, crown + Vec3::Y * 0.15) else { continue };
            let at =
                at - vec2(0.0, if camera.cut_above.is_some() { PIN_RADIUS + 2.0 } else { 0.0 });
            // The spaces leave room for the side's sign.
            let name = format!("     {}", self.name_of(who.player));
            let colour = colour_of(sighting.side).gamma_multiply(strength);
            let tag = self.plate(at, Align2::CENTER_BOTTOM, &name, 13.0, colour);
            paint_sign(
                self.painter,
                tag.left_center() + vec2(12.0, 0.0),
                6.0,
                sighting.side,
                colour,
            );
        }
    }

    /// A mark on each player, to find them by from afar: a ring for a prop, an arrow for a hunter.
    pub(crate) fn pins(&self, frame: &Frame) {
        for body in frame.subjects.iter().filter(|body| body.sighting.identity.is_some()) {
            let Some(at) =
                self.place_of(&frame.camera, to_glam(body.sighting.figure.feet) + Vec3::Y * 0.5)
            else {
                continue;
            };
            let colour = colour_of(body.sighting.side);
            let ahead =
                Vec2::angled(frame.camera.look.yaw - body.look.yaw - TAU / 4.0) * PIN_RADIUS;
            if body.sighting.side == Side::Props {
                self.painter.circle_stroke(at, PIN_RADIUS + 2.0, Stroke::new(2.5, colour));
            } else {
                let corners =
                    vec![at + ahead * 1.7, at - ahead - ahead.rot90(), at - ahead + ahead.rot90()];
                self.painter.add(Shape::convex_polygon(
                    corners,
                    colour,
                    Stroke::new(1.0, Color32::BLACK),
                ));
            }
        }
    }

    /// The player who is drawn nearest to a point on the screen, if one is near it.
    pub(crate) fn player_at(&self, frame: &Frame, point: Pos2) -> Option<PlayerId> {
        let others =
            frame.subjects.iter().filter(|body| frame.seen_from != Some(body.sighting.handle));
        let distances = others.filter_map(|body| {
            let figure = &body.sighting.figure;
            let [feet, crown] =
                [0.0, figure.shape.hull(self.arena).height.to_f32()].map(|height| {
                    self.place_of(&frame.camera, to_glam(figure.feet) + Vec3::Y * height)
                });
            let distance = feet?.lerp(crown?, 0.5).distance(point);
            (distance < CLICK_REACH + feet?.distance(crown?) / 2.0)
                .then_some((distance as u32, body.sighting.identity?.player))
        });
        distances.min().map(|(_, player)| player)
    }

    fn place_of(&self, camera: &Camera, point: Vec3) -> Option<Pos2> {
        let place = camera.project(point, self.screen.aspect_ratio())?;
        Some(self.screen.lerp_inside(vec2(place.x, place.y)))
    }

    /// An arrow and a caption round the crosshair for each taunt and beacon.
    pub(crate) fn sounds(&self, camera: &Camera) {
        let is_anothers = |player: Option<PlayerId>| player.is_none() || player != self.view.me;
        let mut taken = Vec::new();
        for (age, event) in self.reel.events() {
            if age >= SOUND_SECONDS || !is_anothers(event.player) {
                continue;
            }
            match event.what {
                What::Taunted { taunt, at, .. } => {
                    let taunt = self.arena.content().taunts.get(usize::from(taunt.0));
                    let title = taunt.map_or(String::new(), |taunt| plain(&taunt.title));
                    self.sound(camera, at, &title, PAPER, age, &mut taken);
                }
                What::Beacon { at } if age < SOUND_SECONDS / 2.0 => {
                    self.sound(camera, at, "Beacon", GOLD, age, &mut taken)
                }
                _ => {}
            }
        }
    }

    /// Its caption keeps clear of the places that are `taken`.
    fn sound(
        &self,
        camera: &Camera,
        at: ph_math::Vec3,
        title: &str,
        colour: Color32,
        age: f32,
        taken: &mut Vec<Rect>,
    ) {
        let way = to_glam(at) - camera.eye;
        let distance = match way.length() {
            ..6.0 => "close",
            ..20.0 => "near",
            _ => "far",
        };
        let rise = self.view.body.map_or(0.0, |body| (at.y - body.motion.position.y).to_f32());
        let storey = match rise {
            ..-2.2 => ", below",
            2.2.. => ", above",
            _ => "",
        };
        let caption = format!("{title}, {distance}{storey}");

        let turns = (Look::along(way).yaw - camera.look.yaw) / TAU;
        let outward = Vec2::angled(-(turns * SOUND_WAYS).round() / SOUND_WAYS * TAU - TAU / 4.0);
        let base = self.screen.center() + outward * 0.2 * self.screen.height();
        let across = outward.rot90() * 7.0;
        let arrow = vec![base + outward * 24.0, base - across, base + across];
        let [colour, rim] = [colour, PLATE].map(|it| it.gamma_multiply(fade(age, SOUND_SECONDS)));
        self.painter.add(Shape::convex_polygon(arrow, colour, Stroke::new(1.0, rim)));
        let words =
            self.painter.layout_no_wrap(caption.clone(), FontId::proportional(14.0), colour);
        let wanted = Rect::from_center_size(
            base + outward * vec2(85.0, 34.0),
            words.size() + vec2(16.0, 8.0),
        );
        let place = clear_of(wanted, if outward.y < 0.0 { Vec2::UP } else { Vec2::DOWN }, taken);
        self.plate(place.center(), Align2::CENTER_CENTER, &caption, 14.0, colour);
        taken.push(place);
    }
}

/// The first place that is free, going a line at a time that way.
fn clear_of(mut place: Rect, way: Vec2, taken: &[Rect]) -> Rect {
    while taken.iter().any(|other| other.intersects(place.shrink(0.5))) {
        place = place.translate(way * place.height());
    }
    place
}

#[test]
fn captions_from_one_direction_stand_in_lines() {
    let wanted = Rect::from_min_size(Pos2::ZERO, vec2(90.0, 20.0));
    let mut taken = Vec::new();
    for _ in 0..3 {
        taken.push(clear_of(wanted, Vec2::UP, &taken));
    }
    assert_eq!(taken.iter().map(Rect::top).collect::<Vec<_>>(), [0.0, -20.0, -40.0]);
}
