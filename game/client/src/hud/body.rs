//! The player's own body: health, shape, weapon, and the crosshair.

use eframe::egui::{Align2, Color32, FontId, RichText, Sense, Stroke, Ui, vec2};
use ph_content::{Weapon, plain};
use ph_rules::{Arms, Body, Hider, Phase, Role, TauntId, What};
use ph_view::Frame;

use super::{Hud, fade};
use crate::bindings::Command;
use crate::theme::{DANGER, FAINT, GOLD, Lettering, PAPER, colour_of, paint_sign};

const BAR_WIDTH: f32 = 230.0;
const FLASH_SECONDS: f32 = 0.35;
const REFUSAL_SECONDS: f32 = 2.0;

impl Hud<'_> {
    pub(crate) fn body(&self, body: &Body, frame: Option<&Frame>, taunt: Option<TauntId>) {
        self.panel("body", Align2::LEFT_BOTTOM, vec2(0.0, 0.0), |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            match &body.role {
                Role::Prop(hider) => self.shape(ui, body, hider, taunt),
                Role::Hunter(arms) => self.weapons(ui, arms),
            }
            self.health(ui, body);
        });
        if let Some(frame) = frame {
            self.crosshair(frame);
        }
        self.reactions();
    }

    fn health(&self, ui: &mut Ui, body: &Body) {
        let most = body.max_health(self.arena);
        let share = body.health.0.to_f32();
        let colour = if share < 0.3 { DANGER } else { colour_of(body.side()) };
        let (line, _) = ui.allocate_exact_size(vec2(BAR_WIDTH, 30.0), Sense::empty());
        let along = |x| line.left_center() + vec2(x, 0.0);
        paint_sign(ui.painter(), along(12.0), 12.0, body.side(), colour);
        let points = Lettering::new(&body.health.points(most).to_string(), 24.0);
        let points = points.paint(ui.painter(), along(34.0), Align2::LEFT_CENTER, PAPER, None);
        ui.painter().text(
            points.right_bottom() + vec2(8.0, 0.0),
            Align2::LEFT_BOTTOM,
            format!("of {most} health"),
            FontId::proportional(14.0),
            FAINT,
        );
        bar(ui, share, 14.0, colour);
    }

    fn shape(&self, ui: &mut Ui, body: &Body, hider: &Hider, taunt: Option<TauntId>) {
        let shape = match body.worn() {
            Some(disguise) => {
                let lock = if disguise.locked_yaw.is_some() { " (locked)" } else { "" };
                format!("{}{lock}", plain(&self.arena.kind(disguise.kind).prop.title))
            }
            None if hider.shows_face => "Showing your face".into(),
            None => "No disguise".into(),
        };
        ui.label(RichText::new(shape).size(22.0));

        let clones = self.arena.settings().clones_per_round;
        let clones = (clones > 0)
            .then(|| format!("Clones: {}", clones.saturating_sub(hider.clones_left_behind.into())));
        let extras: Vec<String> =
            clones.into_iter().chain(hider.arms.as_ref().map(weapon_in_hand)).collect();
        if !extras.is_empty() {
            ui.label(RichText::new(extras.join("     ")).size(15.0).color(GOLD));
        }

        let chosen = taunt.and_then(|taunt| self.arena.content().taunts.get(usize::from(taunt.0)));
        let is_ready = self.view.phase == Phase::Seek && self.view.tick >= hider.taunts.ready_at;
        let when = if self.view.phase == Phase::Seek { "" } else { ", in the seek" };
        let text =
            format!("Taunt: {}{when}", chosen.map_or("any".into(), |taunt| plain(&taunt.title)));
        ui.label(RichText::new(text).size(15.0).color(if is_ready { PAPER } else { FAINT }));
        if self.arena.settings().auto_taunt_seconds > ph_math::Fx::ZERO {
            let meter = hider.taunts.meter(self.arena.settings()).to_f32();
            ui.label(RichText::new("Forced taunt").size(12.0).color(FAINT));
            bar(ui, meter, 6.0, if meter > 0.8 { DANGER } else { GOLD });
        }
    }

    fn weapons(&self, ui: &mut Ui, arms: &Arms) {
        for (place, &weapon) in self.arena.settings().hunter_weapons.iter().enumerate() {
            let key = self.keys.name_of(Command::Weapon(place));
            ui.label(if weapon == arms.held {
                RichText::new(format!("{key}  {}", weapon_in_hand(arms))).size(22.0)
            } else {
                RichText::new(format!("{key}  {}", title_of(weapon))).size(15.0).color(FAINT)
            });
        }
    }

    pub(crate) fn crosshair(&self, frame: &Frame) {
        let middle = self.screen.center();
        self.painter.circle(middle, 2.5, PAPER, Stroke::new(1.5, Color32::from_black_alpha(170)));
        let Some(piece) = frame.highlight.and_then(|highlight| self.arena.piece(highlight.piece))
        else {
            return;
        };
        let kind = self.arena.kind(piece.placed.kind);
        let title = plain(&kind.prop.title);
        let (text, colour) = match kind.refusal {
            Some(refusal) => (format!("{title}. {refusal}"), DANGER),
            None => (
                format!("{}  {title}, {} health", self.keys.name_of(Command::Become), kind.health),
                GOLD,
            ),
        };
        self.plate(middle + vec2(22.0, 0.0), Align2::LEFT_CENTER, &text, 16.0, colour);
    }

    /// Flashes, hit marks and refusals: the latest of each, so that a burst does not pile up.
    fn reactions(&self) {
        let middle = self.screen.center();
        let latest = |is_wanted: fn(&What) -> bool| {
            let event = self
                .reel
                .events()
                .rfind(|(_, event)| event.player == self.view.me && is_wanted(&event.what));
            event.map(|(age, event)| (age, event.what))
        };
        let warn = |text: &str, strength| {
            let colour = DANGER.gamma_multiply(strength);
            self.plate(middle + vec2(0.0, 40.0), Align2::CENTER_TOP, text, 18.0, colour);
        };
        if let Some((age, what)) = latest(|what| {
            matches!(what, What::Decoy { .. } | What::Popped { .. } | What::Hurt { .. })
        }) {
            let strength = (1.0 - age / FLASH_SECONDS).max(0.0);
            self.painter.rect_filled(
                self.screen,
                0.0,
                Color32::from_rgb(220, 30, 20).gamma_multiply(0.22 * strength),
            );
            if let What::Decoy { cost, .. } | What::Popped { cost, .. } = what {
                let thing = if matches!(what, What::Popped { .. }) {
                    "Only a clone"
                } else {
                    "Real furniture"
                };
                let text = format!("{thing}! -{}", (cost.to_f32() * 10.0).round() / 10.0);
                warn(&text, fade(age, 1.2));
            }
        }
        if let Some((age, _)) = latest(|what| matches!(what, What::Hit { .. })) {
            for way in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
                self.painter.line_segment(
                    [middle + way * 6.0, middle + way * 14.0],
                    Stroke::new(3.0, GOLD.gamma_multiply(fade(age, FLASH_SECONDS))),
                );
            }
        }
        if let Some((age, What::Refused { reason })) = latest(|what| {
            matches!(what, What::Refused { .. } | What::Disguised { .. } | What::Cloned { .. })
        }) {
            warn(&reason.to_string(), fade(age, REFUSAL_SECONDS));
        }
    }
}

fn title_of(weapon: Weapon) -> &'static str {
    match weapon {
        Weapon::Smg => "SMG",
        Weapon::Shotgun => "Shotgun",
        Weapon::Hatchet => "Hatchet",
    }
}

fn weapon_in_hand(arms: &Arms) -> String {
    let state = if arms.reloaded_at.is_some() {
        Some("reloading".into())
    } else {
        arms.loaded().map(|loaded| loaded.to_string())
    };
    format!("{}   {}", title_of(arms.held), state.unwrap_or_default())
}

fn bar(ui: &mut Ui, share: f32, height: f32, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(BAR_WIDTH, height), Sense::empty());
    ui.painter().rect_filled(rect, height / 2.0, Color32::from_black_alpha(120));
    ui.painter().rect_filled(
        rect.with_max_x(rect.left() + rect.width() * share),
        height / 2.0,
        colour,
    );
}
