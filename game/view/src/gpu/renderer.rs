//! Drawing a frame into a texture.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec4};
use ph_content::Environment;
use ph_rules::{Aim, Arena};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::*;

use super::pipelines::{COLOUR_FORMAT, DEPTH_FORMAT, Pipelines};
use crate::boxes::{DrawnBox, rgb};
use crate::scenery::Scenery;
use crate::{Camera, Frame, to_glam};

const INDICES_PER_BOX: u32 = 36;

/// `Scene` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct SceneUniform {
    clip_from_world: Mat4,
    direction_from_clip: Mat4,
    eye_and_fog: Vec4,
    to_sun: Vec4,
    sun: Vec4,
    ambient: Vec4,
    sky_top: Vec4,
    sky_horizon: Vec4,
    ground: Vec4,
}

/// Draws frames of one map.
pub struct Renderer {
    device: Device,
    queue: Queue,
    pipelines: Pipelines,
    scenery: Scenery,
    list: Vec<DrawnBox>,
    uniform: Buffer,
    bind_group: BindGroup,
    indices: Buffer,
    instances: Buffer,
    colour: TextureView,
    depth: TextureView,
}

impl Renderer {
    pub fn new(device: &Device, queue: &Queue, arena: Arc<Arena>) -> Self {
        let pipelines = Pipelines::new(device);
        let uniform = buffer(device, size_of::<SceneUniform>(), BufferUsages::UNIFORM);
        let entries = &[BindGroupEntry { binding: 0, resource: uniform.as_entire_binding() }];
        let bind_group = device.create_bind_group(&BindGroupDescriptor {
            label: None,
            layout: &pipelines.scene_layout,
            entries,
        });
        let indices: Vec<u16> =
            (0..6).flat_map(|face| [0, 1, 2, 2, 1, 3].map(|corner| face * 4 + corner)).collect();
        let contents = bytemuck::cast_slice(&indices);
        Self {
            indices: device.create_buffer_init(&BufferInitDescriptor {
                label: None,
                contents,
                usage: BufferUsages::INDEX,
            }),
            instances: buffer(device, size_of::<DrawnBox>(), BufferUsages::VERTEX),
            colour: target(device, [1, 1], COLOUR_FORMAT),
            depth: target(device, [1, 1], DEPTH_FORMAT),
            device: device.clone(),
            queue: queue.clone(),
            scenery: Scenery::new(arena),
            list: Vec::new(),
            pipelines,
            uniform,
            bind_group,
        }
    }

    /// Draws a frame at a size in pixels. The texture is reused by the next call of the same size.
    pub fn draw(&mut self, frame: &Frame, size: [u32; 2]) -> &TextureView {
        let size = size.map(|side| side.clamp(1, self.device.limits().max_texture_dimension_2d));
        if size != [self.colour.texture().width(), self.colour.texture().height()] {
            (self.colour, self.depth) = (
                target(&self.device, size, COLOUR_FORMAT),
                target(&self.device, size, DEPTH_FORMAT),
            );
        }
        let aspect = size[0] as f32 / size[1] as f32;
        let uniform =
            SceneUniform::new(&frame.camera, aspect, &self.scenery.arena.content().map.environment);
        self.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&uniform));

        let opaque = self.scenery.list(frame, aspect, &mut self.list);
        let hidden = self.list.len();
        self.scenery.add_silhouettes(frame, &mut self.list);
        let bytes: &[u8] = bytemuck::cast_slice(&self.list);
        if bytes.len() as u64 > self.instances.size() {
            self.instances =
                buffer(&self.device, bytes.len().next_power_of_two(), BufferUsages::VERTEX);
        }
        self.queue.write_buffer(&self.instances, 0, bytes);

        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.encode(&mut encoder, opaque as u32, hidden as u32);
        self.queue.submit([encoder.finish()]);
        &self.colour
    }

    fn encode(&self, encoder: &mut CommandEncoder, opaque: u32, hidden: u32) {
        let ops = Operations { load: LoadOp::Clear(Color::BLACK), store: StoreOp::Store };
        let depth_ops = Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Discard });
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            color_attachments: &[Some(RenderPassColorAttachment {
                view: &self.colour,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops,
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.set_index_buffer(self.indices.slice(..), IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.set_pipeline(&self.pipelines.opaque);
        pass.draw_indexed(0..INDICES_PER_BOX, 0, 0..opaque);
        pass.set_pipeline(&self.pipelines.sky);
        pass.draw(0..3, 0..1);
        pass.set_pipeline(&self.pipelines.see_through);
        pass.draw_indexed(0..INDICES_PER_BOX, 0, opaque..hidden);
        pass.set_pipeline(&self.pipelines.on_top);
        pass.draw_indexed(0..INDICES_PER_BOX, 0, hidden..self.list.len() as u32);
    }
}

impl SceneUniform {
    fn new(camera: &Camera, aspect: f32, sky: &Environment) -> Self {
        let at_the_origin = Camera { eye: glam::Vec3::ZERO, ..*camera };
        let colour = |colour, energy: ph_math::Fx| (rgb(colour) * energy.to_f32()).extend(0.0);
        Self {
            clip_from_world: camera.clip_from_world(aspect),
            direction_from_clip: at_the_origin.clip_from_world(aspect).inverse(),
            eye_and_fog: camera.eye.extend(sky.fog.to_f32()),
            to_sun: -to_glam(Aim { yaw: sky.sun_yaw, pitch: sky.sun_pitch }.direction())
                .extend(0.0),
            sun: colour(sky.sun_colour, sky.sun_energy),
            ambient: colour(sky.ambient, sky.ambient_energy),
            sky_top: rgb(sky.sky_top).extend(0.0),
            sky_horizon: rgb(sky.sky_horizon).extend(0.0),
            ground: rgb(sky.ground).extend(0.0),
        }
    }
}

pub(super) fn buffer(device: &Device, bytes: usize, usage: BufferUsages) -> Buffer {
    device.create_buffer(&BufferDescriptor {
        label: None,
        size: bytes as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

pub(super) fn target(
    device: &Device,
    [width, height]: [u32; 2],
    format: TextureFormat,
) -> TextureView {
    let read = if format == COLOUR_FORMAT {
        TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC
    } else {
        TextureUsages::empty()
    };
    let texture = device.create_texture(&TextureDescriptor {
        label: None,
        size: Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | read,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}
