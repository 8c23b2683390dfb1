//! The viewer in a window of its own.

use eframe::egui::Ui;
use ph_review::Review;

use super::Viewer;
use crate::canvas::Canvas;
use crate::shell::{Report, Shell};
use crate::{WindowError, window};

struct Window(Viewer, Shell, Canvas);

/// Opens a window that plays `review` from where it stands. Warnings go to `report`.
pub fn run_viewer(title: &str, review: Review, report: Report) -> Result<(), WindowError> {
    window::run(title, |gpu| {
        Window(Viewer::new(review), Shell::new(gpu, report), Canvas::default())
    })
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, window: &mut eframe::Frame) {
        let Self(viewer, shell, canvas) = self;
        shell.apply(ui);
        if viewer.show(ui, window, shell, canvas) {
            ui.send_viewport_cmd(eframe::egui::ViewportCommand::Close);
        }
    }
}
