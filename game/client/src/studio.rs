//! Pictures with their HUD, made with no window.

use std::sync::Arc;

use eframe::egui::{self, Pos2, RawInput, Rect, Ui, vec2};
use eframe::egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use eframe::wgpu::{LoadOp, Operations, RenderPassColorAttachment, RenderPassDescriptor, StoreOp};
use ph_review::Review;
use ph_rules::Arena;
use ph_view::{Camera, Frame, GpuError, Offscreen, Picture, Quality, Reel};

use crate::bindings::Bindings;
use crate::hud::Hud;
use crate::play::{Sight, Spectator};
use crate::viewer::Scene;
use crate::{hud, theme};

/// The HUD is laid out as on a screen this many points high, or on a smaller picture's own.
const POINTS_HIGH: [f32; 2] = [540.0, 720.0];

/// A player's own screen.
pub struct PlayerView<'a> {
    pub arena: &'a Arena,
    /// Of that player's views.
    pub reel: &'a Reel,
    pub shows_scores: bool,
}

pub struct Studio {
    offscreen: Offscreen,
    context: egui::Context,
    painter: Renderer,
    size: [u32; 2],
}

impl Studio {
    pub fn new(arena: Arc<Arena>, size: [u32; 2], quality: Quality) -> Result<Self, GpuError> {
        let (offscreen, context) = (Offscreen::new(arena, quality)?, egui::Context::default());
        theme::apply(&context);
        let options = RendererOptions { dithering: false, ..Default::default() };
        let painter = Renderer::new(offscreen.device(), ph_view::PICTURE_FORMAT, options);
        Ok(Self { offscreen, context, painter, size })
    }

    /// What the viewer would show, without its own controls.
    pub fn review(&mut self, review: &Review) -> Result<Picture, GpuError> {
        let scene = Scene::new(review, None, self.size[0] as f32 / self.size[1] as f32);
        self.picture(scene.frame.as_ref(), |ui| scene.paint_over(ui, review))
    }

    pub fn player(
        &mut self,
        PlayerView { arena, reel, shows_scores }: PlayerView,
    ) -> Result<Picture, GpuError> {
        let look = reel.view().body.map(|body| body.aim).unwrap_or_default().into();
        let sight =
            Sight { look, swaps_perspective: false, field_of_view: Camera::USUAL_FIELD_OF_VIEW };
        let (frame, keys) = (sight.frame(arena, reel, &Spectator::default()), Bindings::default());
        self.picture(frame.as_ref(), |ui| {
            let hud = Hud::new(ui, arena, reel, &keys);
            if let Some(frame) = &frame {
                hud.name_tags(frame, false);
            }
            hud.clock();
            hud.player(frame.as_ref(), None, None, shows_scores);
        })
    }

    /// A frame with nothing over it but a caption, which may be empty.
    pub fn captioned(&mut self, frame: &Frame, caption: &str) -> Result<Picture, GpuError> {
        self.picture(Some(frame), |ui| {
            let at = ui.content_rect().center_bottom() - vec2(0.0, 8.0);
            let font = egui::FontId::proportional(ui.content_rect().height() / 15.0);
            ui.painter().text(at, egui::Align2::CENTER_BOTTOM, caption, font, theme::INK);
        })
    }

    fn picture(
        &mut self,
        frame: Option<&Frame>,
        paint_over: impl Fn(&Ui),
    ) -> Result<Picture, GpuError> {
        let [width, height] = self.size.map(|side| side as f32);
        let pixels_per_point = height / height.clamp(POINTS_HIGH[0], POINTS_HIGH[1]);
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(width, height) / pixels_per_point);
        let mut input = RawInput { screen_rect: Some(screen), ..RawInput::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(pixels_per_point);
        let paint = |ui: &mut Ui| {
            if frame.is_none() {
                hud::darkness(ui);
            }
            paint_over(ui);
        };
        // A panel is measured in one pass, and is drawn in its place in the next.
        let mut output = self.context.run_ui(input.clone(), paint);
        output.append(self.context.run_ui(input, paint));

        let (device, queue) = (self.offscreen.device().clone(), self.offscreen.queue().clone());
        for (id, changes) in output.textures_delta.set.drain() {
            for change in &changes {
                self.painter.update_texture(&device, &queue, id, change);
            }
        }
        let shapes = self.context.tessellate(std::mem::take(&mut output.shapes), pixels_per_point);
        let screen = ScreenDescriptor { size_in_pixels: self.size, pixels_per_point };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self.painter.update_buffers(&device, &queue, &mut encoder, &shapes, &screen);

        let view = &self.offscreen.render(frame, self.size);
        let ops = Operations { load: LoadOp::Load, store: StoreOp::Store };
        let target =
            RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let pass = encoder.begin_render_pass(&RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        });
        self.painter.render(&mut pass.forget_lifetime(), &shapes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        output.textures_delta.free.drain().for_each(|id| self.painter.free_texture(&id));
        self.offscreen.read(view)
    }
}
