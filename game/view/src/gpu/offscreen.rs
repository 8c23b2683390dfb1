//! Drawing with no window.

use std::sync::Arc;

use ph_rules::Arena;
use wgpu::*;

use super::memory::{self, buffer};
use super::renderer::Renderer;
use crate::{Frame, Quality};

const BYTES_PER_PIXEL: u32 = 4;

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error(
        "no graphics driver was found. Install your card's Vulkan driver, or draw without a card: \
         on Debian and Ubuntu, `apt install libvulkan1 mesa-vulkan-drivers`"
    )]
    NoDriver,
    #[error("the graphics driver failed: {0}")]
    Failed(String),
}

fn failed(error: impl ToString) -> GpuError {
    GpuError::Failed(error.to_string())
}

/// Rows from the top, four bytes a pixel: red, green, blue and alpha.
#[derive(PartialEq, Eq)]
pub struct Picture {
    pub size: [u32; 2],
    pub pixels: Vec<u8>,
}

impl Picture {
    pub fn write_png(&self, to: impl std::io::Write) -> std::io::Result<()> {
        let mut encoder = png::Encoder::new(to, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        encoder.add_text_chunk("Software".into(), ph_content::MAKER.into())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        Ok(writer.finish()?)
    }
}

/// A renderer with a device of its own.
pub struct Offscreen {
    /// The name of the graphics card, or of what stands in for one.
    pub adapter: String,
    device: Device,
    queue: Queue,
    renderer: Renderer,
}

impl Offscreen {
    pub fn new(arena: Arc<Arena>, quality: Quality) -> Result<Self, GpuError> {
        let instance = Instance::new(InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
            .map_err(|_| GpuError::NoDriver)?;
        let required_limits =
            Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let request =
            adapter.request_device(&DeviceDescriptor { required_limits, ..Default::default() });
        let (device, queue) = pollster::block_on(request).map_err(failed)?;
        let adapter = adapter.get_info().name;
        Ok(Self {
            renderer: Renderer::new(&device, &queue, arena, quality),
            device,
            queue,
            adapter,
        })
    }

    pub fn device(&self) -> &Device {
        &self.device
    }

    pub fn queue(&self) -> &Queue {
        &self.queue
    }

    pub fn draw(&mut self, frame: &Frame, size: [u32; 2]) -> Result<Picture, GpuError> {
        let drawn = self.render(Some(frame), size);
        self.read(&drawn)
    }

    /// A texture with the frame in it, or else a blank one, for more to be drawn over.
    pub fn render(&mut self, frame: Option<&Frame>, size: [u32; 2]) -> TextureView {
        match frame {
            Some(frame) => self.renderer.draw(frame, size).clone(),
            None => memory::picture(&self.device, size),
        }
    }

    /// Returns when all that has been asked for is drawn.
    pub fn wait(&self) -> Result<(), GpuError> {
        self.device.poll(PollType::wait_indefinitely()).map(drop).map_err(failed)
    }

    pub fn read(&self, drawn: &TextureView) -> Result<Picture, GpuError> {
        let texture = drawn.texture();
        let row_bytes = texture.width() * BYTES_PER_PIXEL;
        let padded = row_bytes.next_multiple_of(COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = buffer(
            &self.device,
            padded as usize * texture.height() as usize,
            BufferUsages::MAP_READ,
        );
        let layout =
            TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(padded), rows_per_image: None };

        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        // If the mapping fails, so does asking for the mapped range.
        buffer.map_async(MapMode::Read, .., |_| {});
        self.wait()?;

        let mapped = buffer.get_mapped_range(..).map_err(failed)?;
        let rows: Vec<&[u8]> =
            mapped.chunks(padded as usize).map(|row| &row[..row_bytes as usize]).collect();
        Ok(Picture { size: [texture.width(), texture.height()], pixels: rows.concat() })
    }
}
