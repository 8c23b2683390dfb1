//! Drawing a frame into a texture.

use std::ops::Range;
use std::sync::Arc;

use ph_rules::Arena;
use wgpu::*;

use super::memory::{self, Batch, Stream, batches};
use super::pipelines::{DEPTH_FORMAT, PICTURE_FORMAT, Pipelines, SHADOW_FORMAT, Way};
use super::shadows::{Repair, Shadows};
use super::uniform::SceneUniform;
use crate::building::{Building, Lightmap, Shading};
use crate::meshes::Meshes;
use crate::stage::Stage;
use crate::{Frame, Quality};

/// Draws frames of one map.
pub struct Renderer {
    device: Device,
    queue: Queue,
    quality: Quality,
    stage: Stage,
    building: Building,
    shadows: Shadows,
    shadow_map: TextureView,
    uniform: Buffer,
    /// The scene's and the light's.
    bind_groups: [BindGroup; 2],
    painter: Painter,
    targets: Option<Targets>,
}

struct Targets {
    picture: TextureView,
    /// What is drawn into first, if there are several samples to a pixel.
    samples: Option<TextureView>,
    depth: TextureView,
}

/// What it takes to draw patches and models into a pass.
struct Painter {
    pipelines: Pipelines,
    meshes: Meshes,
    corners: Stream,
    vertices: Stream,
    mesh_indices: Stream,
    /// These two are filled for each frame.
    patch_indices: Stream,
    instances: Stream,
}

impl Renderer {
    pub fn new(device: &Device, queue: &Queue, arena: Arc<Arena>, quality: Quality) -> Self {
        let (meshes, stage) = (Meshes::new(&arena), Stage::new(arena, quality));
        let (building, corners, lightmap) =
            Building::new(&stage.blocks, &stage.lighting, &stage.sun, quality);
        let pipelines = Pipelines::new(device, quality);

        let side = quality.shadow_map_side().min(device.limits().max_texture_dimension_2d);
        let shadow_map = memory::texture(
            device,
            [side; 2],
            SHADOW_FORMAT,
            1,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
        );
        let uniform = memory::buffer(device, size_of::<SceneUniform>(), BufferUsages::UNIFORM);
        let lightmap = upload(device, queue, &lightmap);
        let bind_groups = bind(device, &pipelines, &uniform, &shadow_map, &lightmap);
        let painter = Painter {
            corners: Stream::holding(device, queue, BufferUsages::VERTEX, &corners),
            vertices: Stream::holding(device, queue, BufferUsages::VERTEX, &meshes.vertices),
            mesh_indices: Stream::holding(device, queue, BufferUsages::INDEX, &meshes.indices),
            patch_indices: Stream::new(device, BufferUsages::INDEX),
            instances: Stream::new(device, BufferUsages::VERTEX),
            pipelines,
            meshes,
        };
        Self {
            device: device.clone(),
            queue: queue.clone(),
            quality,
            stage,
            building,
            shadows: Shadows::default(),
            shadow_map,
            uniform,
            bind_groups,
            painter,
            targets: None,
        }
    }

    /// Draws a frame at a size in pixels. The texture is reused by the next call of the same size.
    pub fn draw(&mut self, frame: &Frame, size: [u32; 2]) -> &TextureView {
        let size = size.map(|side| side.clamp(1, self.device.limits().max_texture_dimension_2d));
        let aspect = size[0] as f32 / size[1] as f32;
        if self.stage.shuffle(frame.shuffle) {
            self.shadows = Shadows::default();
        }
        let uniform =
            SceneUniform::new(frame, aspect, &self.stage, self.shadow_map.texture().width());
        self.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&uniform));

        let cast = self.stage.cast(frame, aspect);
        let (mut indices, mut instances) = (Vec::new(), Vec::new());
        let patches = self.building.list_seen(&frame.camera, aspect, &mut indices);
        let [lit, contacts, glowing, silhouettes] =
            [&cast.lit, &cast.contacts, &cast.glowing, &cast.silhouettes]
                .map(|models| batches(models, &mut instances));
        let repair = self.shadows.repair(
            cast.casters,
            &self.stage,
            &self.building,
            &mut indices,
            &mut instances,
        );
        self.painter.patch_indices.fill(&self.device, &self.queue, &indices);
        self.painter.instances.fill(&self.device, &self.queue, &instances);

        let mut encoder = self.device.create_command_encoder(&Default::default());
        if let Some(repair) = repair {
            self.repair_shadows(&mut encoder, repair);
        }
        self.targets.take_if(|targets| {
            [targets.picture.texture().width(), targets.picture.texture().height()] != size
        });
        let targets = self
            .targets
            .get_or_insert_with(|| Targets::new(&self.device, size, self.quality.samples()));
        let painter = &mut self.painter;
        let mut pass = targets.begin(&mut encoder);
        for (place, group) in (0..).zip(&self.bind_groups) {
            pass.set_bind_group(place, group, &[]);
        }

        // The building goes first, since its walls hide most of the furniture.
        let (opaque, see_through) = patches
            .split_at(patches.partition_point(|(shading, _)| *shading != Shading::SeeThrough));
        for (shading, run) in opaque {
            painter.patches(&mut pass, Way::Building(*shading), run);
        }
        painter.models(&mut pass, Way::Lit, &lit);
        pass.set_pipeline(painter.pipelines.get(Way::Sky));
        pass.draw(0..3, 0..1);
        painter.models(&mut pass, Way::Contact, &contacts);
        painter.models(&mut pass, Way::Glass, &lit);
        for (shading, run) in see_through {
            painter.patches(&mut pass, Way::Building(*shading), run);
        }
        painter.models(&mut pass, Way::Glowing, &glowing);
        painter.models(&mut pass, Way::Silhouette, &silhouettes);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        &targets.picture
    }

    fn repair_shadows(
        &mut self,
        encoder: &mut CommandEncoder,
        Repair { wipes, patches, models }: Repair,
    ) {
        let load = if wipes.is_some() { LoadOp::Load } else { LoadOp::Clear(1.0) };
        let depth_ops = Some(Operations { load, store: StoreOp::Store });
        let map = RenderPassDepthStencilAttachment {
            view: &self.shadow_map,
            depth_ops,
            stencil_ops: None,
        };
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            depth_stencil_attachment: Some(map),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.bind_groups[0], &[]);
        self.painter.models(&mut pass, Way::Wipe, &wipes.unwrap_or_default());
        self.painter.patches(&mut pass, Way::BuildingShadow, &patches);
        self.painter.models(&mut pass, Way::Shadow, &models);
    }
}

impl Painter {
    fn patches(&mut self, pass: &mut RenderPass, way: Way, indices: &Range<u32>) {
        pass.set_pipeline(self.pipelines.get(way));
        pass.set_vertex_buffer(0, self.corners.0.slice(..));
        pass.set_index_buffer(self.patch_indices.0.slice(..), IndexFormat::Uint32);
        pass.draw_indexed(indices.clone(), 0, 0..1);
    }

    fn models(&mut self, pass: &mut RenderPass, way: Way, batches: &[Batch]) {
        let draws = batches.iter().map(|(mesh, instances)| {
            let parts = self.meshes.parts(*mesh);
            let indices = match way {
                Way::Glass => parts.glass,
                Way::Lit | Way::Shadow => parts.opaque,
                _ => parts.opaque.start..parts.glass.end,
            };
            (indices, instances.clone())
        });
        for (nth, (indices, instances)) in
            draws.filter(|(indices, _)| !indices.is_empty()).enumerate()
        {
            if nth == 0 {
                pass.set_pipeline(self.pipelines.get(way));
                pass.set_vertex_buffer(0, self.vertices.0.slice(..));
                pass.set_vertex_buffer(1, self.instances.0.slice(..));
                pass.set_index_buffer(self.mesh_indices.0.slice(..), IndexFormat::Uint32);
            }
            pass.draw_indexed(indices, 0, instances);
        }
    }
}

impl Targets {
    fn new(device: &Device, size: [u32; 2], samples: u32) -> Self {
        let scratch = |format| {
            memory::texture(device, size, format, samples, TextureUsages::RENDER_ATTACHMENT)
        };
        Self {
            picture: memory::picture(device, size),
            samples: (samples > 1).then(|| scratch(PICTURE_FORMAT)),
            depth: scratch(DEPTH_FORMAT),
        }
    }

    fn begin<'a>(&self, encoder: &'a mut CommandEncoder) -> RenderPass<'a> {
        let (view, resolve_target, store) = match &self.samples {
            Some(samples) => (samples, Some(&self.picture), StoreOp::Discard),
            None => (&self.picture, None, StoreOp::Store),
        };
        let ops = Operations { load: LoadOp::Clear(Color::BLACK), store };
        let depth_ops = Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Discard });
        encoder.begin_render_pass(&RenderPassDescriptor {
            color_attachments: &[Some(RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops,
            })],
            depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops,
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}

/// The scene's group and the light's.
fn bind(
    device: &Device,
    pipelines: &Pipelines,
    uniform: &Buffer,
    shadow_map: &TextureView,
    lightmap: &TextureView,
) -> [BindGroup; 2] {
    let [comparing, blending] = [Some(CompareFunction::LessEqual), None].map(|compare| {
        device.create_sampler(&SamplerDescriptor {
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            compare,
            ..Default::default()
        })
    });
    let group = |layout, resources: &[BindingResource]| {
        let entries: Vec<_> = resources
            .iter()
            .cloned()
            .zip(0..)
            .map(|(resource, binding)| BindGroupEntry { binding, resource })
            .collect();
        device.create_bind_group(&BindGroupDescriptor { label: None, layout, entries: &entries })
    };

    let lights = [
        BindingResource::TextureView(shadow_map),
        BindingResource::Sampler(&comparing),
        BindingResource::TextureView(lightmap),
        BindingResource::Sampler(&blending),
    ];
    [
        group(&pipelines.scene_layout, &[uniform.as_entire_binding()]),
        group(&pipelines.light_layout, &lights),
    ]
}

fn upload(device: &Device, queue: &Queue, lightmap: &Lightmap) -> TextureView {
    let view = memory::texture(
        device,
        lightmap.size,
        TextureFormat::Rgba8Unorm,
        1,
        TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
    );
    let layout = TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some(4 * lightmap.size[0]),
        rows_per_image: None,
    };
    queue.write_texture(
        view.texture().as_image_copy(),
        lightmap.texels.as_flattened(),
        layout,
        view.texture().size(),
    );
    view
}
