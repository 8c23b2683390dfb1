//! Buffers and textures.

use std::ops::Range;

use bytemuck::Pod;
use wgpu::*;

use crate::instance::{Instance, Model};
use crate::meshes::MeshId;

/// A buffer that grows to hold what it is given.
pub(super) struct Stream(pub Buffer);

impl Stream {
    pub(super) fn new(device: &Device, usage: BufferUsages) -> Self {
        Self(buffer(device, COPY_BUFFER_ALIGNMENT as usize, usage))
    }

    pub(super) fn holding(
        device: &Device,
        queue: &Queue,
        usage: BufferUsages,
        items: &[impl Pod],
    ) -> Self {
        let mut stream =
            Self(buffer(device, size_of_val(items).max(COPY_BUFFER_ALIGNMENT as usize), usage));
        stream.fill(device, queue, items);
        stream
    }

    pub(super) fn fill(&mut self, device: &Device, queue: &Queue, items: &[impl Pod]) {
        if size_of_val(items) as u64 > self.0.size() {
            self.0 = buffer(device, size_of_val(items).next_power_of_two(), self.0.usage());
        }
        queue.write_buffer(&self.0, 0, bytemuck::cast_slice(items));
    }
}

/// Instances of one mesh that stand together in the frame's buffer.
pub(super) type Batch = (MeshId, Range<u32>);

/// Adds the models to the frame's instances, and gives a batch for each run of one mesh.
pub(super) fn batches(models: &[Model], instances: &mut Vec<Instance>) -> Vec<Batch> {
    let runs = models.chunk_by(|a, b| a.mesh == b.mesh).map(|run| {
        let first = instances.len() as u32;
        instances.extend(run.iter().map(|model| model.instance));
        (run[0].mesh, first..instances.len() as u32)
    });
    runs.collect()
}

pub(super) fn buffer(device: &Device, bytes: usize, usage: BufferUsages) -> Buffer {
    device.create_buffer(&BufferDescriptor {
        label: None,
        size: bytes as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

pub(super) fn texture(
    device: &Device,
    [width, height]: [u32; 2],
    format: TextureFormat,
    sample_count: u32,
    usage: TextureUsages,
) -> TextureView {
    let texture = device.create_texture(&TextureDescriptor {
        label: None,
        size: Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

/// A texture for a finished picture, to be shown or read back.
pub(super) fn picture(device: &Device, size: [u32; 2]) -> TextureView {
    let usage =
        TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
    texture(device, size, super::PICTURE_FORMAT, 1, usage)
}
