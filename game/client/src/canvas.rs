//! The 3D picture, behind the rest of the window.

use std::sync::Arc;

use eframe::egui::{Color32, Rect, TextureId, Ui, pos2};
use eframe::wgpu::{FilterMode, TextureView};
use ph_rules::Arena;
use ph_view::{Frame, Quality, Renderer};

use crate::shell::Shell;

pub(crate) type Gpu = eframe::egui_wgpu::RenderState;

/// The screens share one, so a map is lit once however it is come to.
#[derive(Default)]
pub(crate) struct Canvas {
    renderer: Option<(Arc<Arena>, Quality, Renderer)>,
    shown: Option<(TextureId, TextureView)>,
}

impl Canvas {
    /// Gets ready to draw a map, which takes a moment if it is a new one.
    pub(crate) fn prepare(&mut self, shell: &Shell, arena: &Arc<Arena>) -> &mut Renderer {
        let Gpu { device, queue, .. } = &shell.gpu;
        let quality = shell.quality();
        let looks_the_same = |known: &Arc<Arena>| {
            let [a, b] = [known, arena].map(|arena| arena.content());
            Arc::ptr_eq(known, arena)
                || (a.settings.furniture_shuffle == b.settings.furniture_shuffle
                    && a.map == b.map
                    && a.props == b.props)
        };
        self.renderer
            .take_if(|(known, made_for, _)| *made_for != quality || !looks_the_same(known));
        let (known, _, renderer) = self.renderer.get_or_insert_with(|| {
            (arena.clone(), quality, Renderer::new(device, queue, arena.clone(), quality))
        });
        *known = arena.clone();
        renderer
    }

    /// Fills the window with a frame.
    pub(crate) fn paint(&mut self, ui: &Ui, shell: &Shell, arena: &Arc<Arena>, frame: &Frame) {
        let (rect, gpu) = (ui.content_rect(), &shell.gpu);
        let pixels = (rect.size() * ui.pixels_per_point()).round();
        let texture =
            self.prepare(shell, arena).draw(frame, [pixels.x as u32, pixels.y as u32]).clone();
        if let Some((stale, _)) = self.shown.take_if(|(_, shown)| *shown != texture) {
            gpu.renderer.write().free_texture(&stale);
        }
        let (id, _) = self.shown.get_or_insert_with(|| {
            let mut painter = gpu.renderer.write();
            (painter.register_native_texture(&gpu.device, &texture, FilterMode::Nearest), texture)
        });
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(*id, rect, whole, Color32::WHITE);
    }
}
