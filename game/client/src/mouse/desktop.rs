//! Mouse look.

use eframe::egui::{Context, CursorGrab, CursorIcon, Event, ViewportCommand};
use glam::Vec2;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};

#[derive(Default)]
pub(crate) struct Mouse {
    is_held: bool,
}

impl Mouse {
    /// Holds or frees the pointer, and gives how many counts it has moved, right and down.
    pub(crate) fn motion(&mut self, context: &Context, window: &eframe::Frame, hold: bool) -> Vec2 {
        let is_x11 = matches!(
            window.window_handle().map(|handle| handle.as_raw()),
            Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_))
        );
        let was_held = std::mem::replace(&mut self.is_held, hold);
        if hold != was_held {
            // X11 cannot lock a pointer, and macOS cannot confine one.
            let grab = if is_x11 { CursorGrab::Confined } else { CursorGrab::Locked };
            context.send_viewport_cmd(ViewportCommand::CursorGrab(if hold {
                grab
            } else {
                CursorGrab::None
            }));
        }
        if hold {
            context.set_cursor_icon(CursorIcon::None);
        }
        if !(hold && was_held) {
            return Vec2::ZERO;
        }
        let moves = context.input(|input| {
            let counts = |event: &Event| {
                if let Event::MouseMoved(by) = event { Vec2::new(by.x, by.y) } else { Vec2::ZERO }
            };
            input.events.iter().map(counts).sum::<Vec2>()
        });
        // While X11 confines the pointer, it reports every raw motion twice.
        moves / if is_x11 { 2.0 } else { 1.0 }
    }
}
