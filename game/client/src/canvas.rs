//! The 3D picture, behind the rest of the window.

use std::sync::Arc;

use eframe::egui::{Color32, Rect, TextureId, Ui, pos2};
use eframe::wgpu::{FilterMode, TextureView};
use ph_rules::Arena;
use ph_view::{Frame, Renderer};

pub(crate) type Gpu = eframe::egui_wgpu::RenderState;

pub(crate) struct Canvas {
    gpu: Gpu,
    renderer: Renderer,
    shown: Option<(TextureId, TextureView)>,
}

impl Canvas {
    pub(crate) fn new(gpu: &Gpu, arena: Arc<Arena>) -> Self {
        Self {
            gpu: gpu.clone(),
            renderer: Renderer::new(&gpu.device, &gpu.queue, arena),
            shown: None,
        }
    }

    /// Fills the window with a frame.
    pub(crate) fn paint(&mut self, ui: &Ui, frame: &Frame) {
        let rect = ui.content_rect();
        let pixels = (rect.size() * ui.pixels_per_point()).round();
        let texture = self.renderer.draw(frame, [pixels.x as u32, pixels.y as u32]).clone();
        if self.shown.as_ref().is_some_and(|(_, shown)| *shown != texture) {
            self.release();
        }
        let (id, _) = self.shown.get_or_insert_with(|| {
            (
                self.gpu.renderer.write().register_native_texture(
                    &self.gpu.device,
                    &texture,
                    FilterMode::Nearest,
                ),
                texture,
            )
        });
        ui.painter().image(
            *id,
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }

    fn release(&mut self) {
        if let Some((id, _)) = self.shown.take() {
            self.gpu.renderer.write().free_texture(&id);
        }
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        self.release();
    }
}
