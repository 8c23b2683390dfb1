//! What every screen has to hand.

use eframe::egui::Context;
use glam::Vec2;
use ph_lockstep::Tick;
use ph_rules::{Arena, Event, TICK_RATE};
use ph_sound::{Ears, Speakers};
use ph_view::{Camera, Quality, Reel};

use crate::canvas::Gpu;
use crate::preferences::{Preferences, PreferencesFile};
use crate::window;

/// What the menus and the HUD need, in points. In a smaller window they shrink.
const LEAST_ROOM: eframe::egui::Vec2 = eframe::egui::vec2(800.0, 480.0);

const SECONDS_TO_FILL: f64 = 2.0;

/// Where warnings, invites and the place of each recording are told outside the window.
pub(crate) type Report = fn(&str);

pub(crate) struct Shell {
    pub gpu: Gpu,
    pub report: Report,
    pub preferences: Preferences,
    pub file: PreferencesFile,
    pub speakers: Speakers,
    /// Why there is no sound, if there is none.
    pub silence: Option<String>,
    has_tried_the_speakers: bool,
    is_full_screen: bool,
    screen_asked_at: f64,
    heard_until: Tick,
}

impl Shell {
    pub(crate) fn new(gpu: Gpu, report: Report) -> Self {
        let (file, preferences) = PreferencesFile::open(ph_recording::home_folder());
        if !file.problem.is_empty() {
            report(&format!("warning: {}", file.problem));
        }
        Self {
            gpu,
            report,
            preferences,
            file,
            speakers: Speakers::silent(),
            silence: None,
            has_tried_the_speakers: false,
            is_full_screen: false,
            screen_asked_at: 0.0,
            heard_until: Tick(0),
        }
    }

    pub(crate) fn quality(&self) -> Quality {
        self.preferences.quality.unwrap_or_else(|| Quality::suited_to(&self.gpu.adapter.get_info()))
    }

    /// With nothing to hear them on, taunts have to be seen.
    pub(crate) fn shows_captions(&self) -> bool {
        self.preferences.captions || self.silence.is_some()
    }

    /// How far the view turns for so many counts of the mouse.
    pub(crate) fn turn(&self, counts: Vec2) -> Vec2 {
        const RADIANS_PER_COUNT: f32 = 0.0022;
        counts
            * RADIANS_PER_COUNT
            * self.preferences.sensitivity
            * Vec2::new(1.0, if self.preferences.invert_mouse { -1.0 } else { 1.0 })
    }

    /// Puts the preferences into force, and saves them unless one is still being dragged.
    pub(crate) fn apply(&mut self, context: &Context) {
        let Preferences { full_screen, text_size, volumes, .. } = self.preferences;
        let now = context.input(|input| input.time);
        if std::mem::replace(&mut self.is_full_screen, full_screen) != full_screen {
            window::fill_the_screen(context, full_screen);
            self.screen_asked_at = now;
        } else if now > self.screen_asked_at + SECONDS_TO_FILL && window::has_lost_the_screen() {
            self.is_full_screen = false;
            self.preferences.full_screen = false;
        }
        if window::may_make_sound() && !std::mem::replace(&mut self.has_tried_the_speakers, true) {
            (self.speakers, self.silence) = Speakers::open();
            if let Some(warning) = &self.silence {
                (self.report)(&format!("warning: {warning}"));
            }
        }
        self.silence = self.speakers.trouble().map(String::from);
        let room = context.content_rect().size() * context.zoom_factor();
        // Rounded, so that the size which it gives on the next frame does not change it again.
        let most = ((room / LEAST_ROOM).min_elem() * 20.0 + 0.1).floor() / 20.0;
        context.set_zoom_factor(text_size.min(most.max(0.5)));
        self.speakers.set_volumes(volumes);
        if !context.input(|input| input.pointer.any_down()) {
            self.file.keep(&self.preferences);
        }
    }

    /// Sounds what has happened since the last call. A jump in time, either way, is silent.
    pub(crate) fn hear(&mut self, arena: &Arena, reel: &Reel, camera: Option<&Camera>) {
        let view = reel.view();
        let before = std::mem::replace(&mut self.heard_until, view.tick);
        if view.tick.0.abs_diff(before.0) > TICK_RATE {
            return self.speakers.hush();
        }
        let own = view.body.map(|body| Ears {
            position: ph_view::to_glam(body.eye(arena)),
            yaw: ph_view::Look::from(body.aim).yaw,
        });
        let ears = camera.map(|camera| Ears { position: camera.eye, yaw: camera.look.yaw }).or(own);
        let events: Vec<Event> = reel.events_after(before).collect();
        self.speakers.hear(arena, view, &events, ears.unwrap_or_default());
    }
}
