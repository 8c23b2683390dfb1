//! The replay viewer's screen, which `ph-replay view` and the game's Replays page both open.

mod panels;
mod scene;
mod timeline;
#[cfg(not(target_family = "wasm"))]
mod window;

use eframe::egui::{Event, InputState, Key, PointerButton, Sense, Ui};
use glam::Vec3;
use ph_review::{Control, KEYS, Layer, Lens, Review};
use ph_view::Camera;
use web_time::Instant;

pub(crate) use scene::Scene;
#[cfg(not(target_family = "wasm"))]
pub use window::run_viewer;

use crate::canvas::Canvas;
use crate::hud::{self, Hud};
use crate::mouse::Mouse;
use crate::shell::Shell;

/// Metres a second, and with Shift held.
const FLYING_SPEEDS: [f32; 2] = [8.0, 30.0];
const LOUDEST_SPEED: f32 = 2.0;
const LONGEST_FLIGHT_SECONDS: f32 = 0.2;
/// For right, up and back: the keys that go less and more that way.
const FLYING_KEYS: [[Key; 2]; 3] = [[Key::A, Key::D], [Key::F, Key::R], [Key::W, Key::S]];
const OWN_KEYS: [(&str, &str); 4] = [
    ("W A S D, R F", "fly; Shift is faster"),
    ("Right button", "look round"),
    ("Click", "inspect a player"),
    ("Esc", "leave"),
];

pub(crate) struct Viewer {
    review: Review,
    free_camera: Option<Camera>,
    /// By their places on the keyboard, so that WASD is a diamond on any layout.
    held: Vec<Key>,
    mouse: Mouse,
    last_frame: Instant,
    has_reached_the_end: bool,
}

impl Viewer {
    pub(crate) fn new(mut review: Review) -> Self {
        review.show(Layer::Help, true);
        Self {
            review,
            free_camera: None,
            held: Vec::new(),
            mouse: Mouse::default(),
            last_frame: Instant::now(),
            has_reached_the_end: false,
        }
    }

    /// One frame. True if the viewer wants to leave.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        window: &eframe::Frame,
        shell: &mut Shell,
        canvas: &mut Canvas,
    ) -> bool {
        let seconds =
            std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        let aspect = ui.content_rect().aspect_ratio();
        let was_flying = self.flight() != Vec3::ZERO;
        self.review.play(seconds);
        if let Some(hash) = self.review.final_hash()
            && !std::mem::replace(&mut self.has_reached_the_end, true)
        {
            (shell.report)(&format!("The final hash is {hash}"));
        }
        let is_reading = self.review.read_marks();
        ui.input(|input| self.read_keys(input));
        let is_looking = ui.input(|input| input.pointer.button_down(PointerButton::Secondary));
        let turn = shell.turn(self.mouse.motion(ui, window, is_looking));
        let is_flying = is_looking || self.flight() != Vec3::ZERO;
        if is_flying {
            // After an idle spell, the time since the last frame was not spent flying.
            self.fly(ui, if was_flying { seconds.min(LONGEST_FLIGHT_SECONDS) } else { 0.0 }, turn);
        }

        let scene = Scene::new(&self.review, self.free_camera, aspect);
        match &scene.frame {
            Some(frame) => canvas.paint(ui, shell, self.review.arena(), frame),
            None => hud::darkness(ui),
        }
        // Any faster, and the sounds would be one roar.
        if (0.0..=LOUDEST_SPEED).contains(&self.review.speed()) {
            shell.hear(
                self.review.arena(),
                &scene.reel,
                scene.frame.as_ref().map(|frame| &frame.camera),
            );
        }
        scene.paint_over(ui, &self.review);
        self.show_keys_and_pick(ui, shell, &scene);

        let tick = self.review.tick();
        panels::show(ui, &mut self.review);
        timeline::show(ui, &mut self.review);
        let has_changed = tick != self.review.tick() || ui.input(|input| input.pointer.any_click());
        if self.review.is_playing || is_flying || is_reading || has_changed {
            ui.request_repaint();
        }
        !is_looking && ui.input(|input| input.key_pressed(Key::Escape))
    }

    /// A click on a player opens the inspector.
    fn show_keys_and_pick(&mut self, ui: &Ui, shell: &Shell, scene: &Scene) {
        let hud = Hud::new(ui, self.review.arena(), &scene.reel, &shell.preferences.keys);
        let click =
            ui.interact(ui.content_rect(), eframe::egui::Id::unique("picture"), Sense::CLICK);
        let clicked = click.interact_pointer_pos().filter(|_| click.clicked());
        let picked =
            clicked.zip(scene.frame.as_ref()).and_then(|(at, frame)| hud.player_at(frame, at));
        if self.review.shows(Layer::Help) {
            let own = OWN_KEYS.map(|(keys, meaning)| (keys.into(), meaning));
            let lines = KEYS.iter().map(|line| (line.names(), line.meaning));
            hud.key_list(-timeline::HEIGHT, lines.chain(own));
        }
        if let Some(player) = picked {
            self.review.choose(player);
            self.review.show(Layer::Inspector, true);
        }
    }

    fn read_keys(&mut self, input: &InputState) {
        for event in &input.events {
            match *event {
                Event::Key { key, physical_key, pressed, repeat, .. } => {
                    let place = physical_key.unwrap_or(key);
                    self.held.retain(|held| *held != place);
                    self.held.extend(pressed.then_some(place));

                    let control =
                        Control::of_key(place.name()).or(Control::of_key(place.symbol_or_name()));
                    if let Some(control) = control
                        && pressed
                        && (!repeat || control.repeats())
                    {
                        self.review.apply(control);
                    }
                }
                // The release of a key would go to the other window.
                Event::WindowFocused(false) => self.held.clear(),
                _ => {}
            }
        }
    }

    fn flight(&self) -> Vec3 {
        let push = |key| f32::from(self.held.contains(&key));
        FLYING_KEYS.map(|[less, more]| push(more) - push(less)).into()
    }

    /// Takes off from wherever the camera is.
    fn fly(&mut self, ui: &Ui, seconds: f32, turn: glam::Vec2) {
        let scene = Scene::new(&self.review, self.free_camera, ui.content_rect().aspect_ratio());
        let Some(Camera { mut eye, mut look, cut_above, field_of_view }) =
            scene.frame.map(|frame| frame.camera)
        else {
            return;
        };
        look.turn(turn);
        let flight = self.flight();
        let speed = FLYING_SPEEDS[usize::from(ui.input(|input| input.modifiers.shift))];
        eye += (look.rotation() * flight.with_y(0.0) + Vec3::Y * flight.y) * speed * seconds;
        // The roof comes back once the camera is under it.
        let cut_above = cut_above.filter(|height| eye.y > *height);
        self.review.lens = Lens::Free;
        self.free_camera = Some(Camera { eye, look, cut_above, field_of_view });
    }
}
