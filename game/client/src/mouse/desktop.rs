//! Mouse look.

use eframe::egui::{Context, CursorIcon, Event};
use glam::Vec2;
use winit::dpi::PhysicalPosition;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::CursorGrabMode;

#[derive(Default)]
pub(crate) struct Mouse {
    is_held: bool,
    is_grabbed: bool,
}

impl Mouse {
    /// Holds or frees the pointer, and gives how many counts it has moved, right and down.
    pub(crate) fn motion(&mut self, context: &Context, window: &eframe::Frame, hold: bool) -> Vec2 {
        let is_x11 = matches!(
            window.window_handle().map(|handle| handle.as_raw()),
            Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_))
        );
        let was_grabbed = self.is_grabbed;
        let was_held = std::mem::replace(&mut self.is_held, hold);
        // Another program may have the pointer just now, so a grab is tried until it works.
        if hold != self.is_grabbed
            && let Some(window) = window.winit_window()
        {
            // The pointer is locked where it is, and outside the window its motion is not reported.
            if hold && !is_x11 && !context.input(|input| input.pointer.has_pointer()) {
                let size = window.inner_size();
                let middle = PhysicalPosition::new(size.width / 2, size.height / 2);
                window.set_cursor_position(middle).ok();
            }
            // X11 cannot lock a pointer, and macOS cannot confine one.
            let grab = if is_x11 { CursorGrabMode::Confined } else { CursorGrabMode::Locked };
            let outcome = window.set_cursor_grab(if hold { grab } else { CursorGrabMode::None });
            self.is_grabbed = hold && outcome.is_ok();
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
        moves / if is_x11 && was_grabbed { 2.0 } else { 1.0 }
    }
}
