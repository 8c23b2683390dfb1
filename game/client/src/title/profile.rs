//! The player's name and look.

use eframe::egui::Ui;
use ph_math::Angle;
use ph_rules::{Arena, Figure, Handle, Name, Outfit, Shape, Side, Sighting};
use ph_view::{Camera, Frame, Look, Reel, Subject};

use super::Choices;
use crate::app::{Next, load_profile};
use crate::moving::{Moved, MovingPage};
use crate::theme::{self, button, choice, field, foot, main_button, swatches};

pub(super) struct ProfilePage {
    name: String,
    outfit: Outfit,
    pub then: Next,
    /// Shown in this page's place.
    pub moving: Option<MovingPage>,
    /// How an export or an import went.
    notice: String,
}

impl ProfilePage {
    pub(super) fn new(then: Next) -> Self {
        let profile = load_profile().ok();
        let name = profile.as_ref().and_then(|profile| profile.name()).map(|name| name.to_string());
        Self {
            name: name.unwrap_or_default(),
            outfit: profile.map(|profile| profile.outfit()).unwrap_or_default(),
            then,
            moving: None,
            notice: String::new(),
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        choices: &mut Choices,
        problem: &mut String,
    ) -> Option<Next> {
        let mut next = None;
        match self.moving.as_mut().map(|page| page.show(ui)) {
            None => next = self.show_look(ui, choices, problem),
            Some(Some(moved)) => self.tell(moved, choices, problem),
            Some(None) => {}
        }
        if !self.notice.is_empty() {
            foot(ui, |ui| ui.small(&self.notice));
        }
        next
    }

    fn tell(&mut self, moved: Moved, choices: &mut Choices, problem: &mut String) {
        if matches!(moved, Moved::In(Ok(_))) {
            (*self, choices.name) = (Self::new(self.then), None);
        }
        let (Moved::In(outcome) | Moved::Out(outcome)) = moved;
        (self.notice, *problem) = match outcome {
            Ok(notice) => (notice, String::new()),
            Err(error) => (String::new(), format!("{error:#}")),
        };
    }

    fn show_look(
        &mut self,
        ui: &mut Ui,
        choices: &mut Choices,
        problem: &mut String,
    ) -> Option<Next> {
        theme::heading(ui, "Profile");
        ui.label("What should others call you?");
        let name = field(ui, &mut self.name, "Your name", false);
        if ui.memory(|memory| memory.focused().is_none()) {
            name.request_focus();
        }
        #[cfg(target_family = "wasm")]
        if crate::window::may_forget() {
            ui.small(
                "Safari forgets who you are, and your recordings, after seven days away from this \
                 site. Export your profile to keep your name.",
            );
        }
        ui.label("Shirt");
        swatches(ui, &mut self.outfit.shirt, &Outfit::SHIRTS);
        ui.label("Hair");
        swatches(ui, &mut self.outfit.hair, &Outfit::HAIRS);
        choice(ui, &mut self.outfit.has_beard, [(false, "No beard"), (true, "Beard")]);
        let saves =
            foot(ui, |ui| main_button(ui, if self.then == Next::Join { "Join" } else { "Save" }));
        if foot(ui, |ui| button(ui, "Export or import")) {
            self.moving = Some(MovingPage::default());
            problem.clear();
        }
        if !saves {
            return None;
        }
        if let Err(error) = self.save() {
            *problem = format!("{error:#}");
            return None;
        }
        choices.name = None;
        Some(self.then)
    }

    fn save(&self) -> anyhow::Result<()> {
        let name: Option<Name> = match self.name.trim() {
            // Only playing with others needs a name.
            "" if self.then == Next::Title => None,
            typed => Some(typed.parse()?),
        };
        Ok(load_profile()?.set_look(name, self.outfit)?)
    }

    /// The player at the hunters' start, seen from the front, to the right of the menu.
    pub(super) fn mirror(&self, arena: &Arena) -> Frame {
        let spawn = arena.content().map.spawns.hunters[0];
        let figure = Figure {
            shape: Shape::Person { is_crouched: false },
            feet: spawn.at,
            yaw: spawn.yaw + Angle::degrees(165),
        };
        let look =
            Look::from(ph_rules::Aim { yaw: spawn.yaw + Angle::HALF, pitch: Angle::degrees(10) });
        let mut camera = Camera { field_of_view: 0.95, ..Camera::chase(arena, &figure, look) };
        camera.look = Look { yaw: look.yaw + 0.3, pitch: -0.22 };
        let sighting = Sighting {
            handle: Handle(0),
            side: Side::Props,
            figure,
            is_at_rest: true,
            identity: None,
        };
        Frame {
            subjects: vec![Subject { outfit: self.outfit, ..sighting.into() }],
            ..Reel::default().frame(camera)
        }
    }
}
