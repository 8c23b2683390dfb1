//! The ways of drawing.

use std::collections::BTreeMap;

use wgpu::*;

use crate::Quality;
use crate::building::{Corner, Shading};
use crate::instance::Instance;
use crate::meshes::Vertex;

/// The shaders give colours as a screen shows them, so the target does no conversion.
pub const PICTURE_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
pub(super) const SHADOW_FORMAT: TextureFormat = TextureFormat::Depth16Unorm;

const SOURCE: &str = concat!(
    "override IS_FINE = false;\noverride HAS_PATTERN = true;\noverride HAS_SUN = true;\n",
    include_str!("shaders/scene.wgsl"),
    include_str!("shaders/building.wgsl"),
    include_str!("shaders/models.wgsl"),
    include_str!("shaders/sky.wgsl"),
);

const CORNERS: &[Option<VertexBufferLayout>] = &[Some(VertexBufferLayout {
    array_stride: size_of::<Corner>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4,
        4 => Float32x4, 5 => Float32x4, 6 => Float32x4,
    ],
})];
const MODELS: &[Option<VertexBufferLayout>] = &[
    Some(VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: VertexStepMode::Vertex,
        attributes: &vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Unorm8x4],
    }),
    Some(VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: VertexStepMode::Instance,
        attributes: &vertex_attr_array![
            3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4,
            7 => Float32x4, 8 => Float32x4, 9 => Float32x4,
        ],
    }),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Way {
    Building(Shading),
    Lit,
    Sky,
    Contact,
    Glass,
    Glowing,
    Silhouette,
    BuildingShadow,
    Shadow,
    Wipe,
}

impl Way {
    /// Its buffers and its shaders. One with no fragment shader draws into the shadow map.
    fn shaders(
        self,
    ) -> (&'static [Option<VertexBufferLayout<'static>>], &'static str, Option<&'static str>) {
        match self {
            Self::Building(Shading::SeeThrough) => {
                (CORNERS, "building_vertex", Some("see_through_fragment"))
            }
            Self::Building(_) => (CORNERS, "building_vertex", Some("building_fragment")),
            Self::Lit => (MODELS, "lit_vertex", Some("lit_fragment")),
            Self::Sky => (&[], "sky_vertex", Some("sky_fragment")),
            Self::Contact => (MODELS, "flat_vertex", Some("contact_fragment")),
            Self::Glass => (MODELS, "lit_vertex", Some("glass_fragment")),
            Self::Glowing | Self::Silhouette => (MODELS, "flat_vertex", Some("flat_fragment")),
            Self::BuildingShadow => (CORNERS, "building_shadow_vertex", None),
            Self::Shadow => (MODELS, "shadow_vertex", None),
            Self::Wipe => (MODELS, "wipe_vertex", None),
        }
    }

    fn blends(self) -> bool {
        matches!(
            self,
            Self::Building(Shading::SeeThrough)
                | Self::Contact
                | Self::Glass
                | Self::Glowing
                | Self::Silhouette
        )
    }

    /// The picture's depth runs from 1 at the lens to 0, and the shadow map's the other way.
    fn depth_test(self) -> CompareFunction {
        match self {
            Self::Silhouette | Self::Wipe => CompareFunction::Always,
            Self::BuildingShadow | Self::Shadow => CompareFunction::Less,
            _ => CompareFunction::GreaterEqual,
        }
    }
}

/// Each is made when it is first needed, since a software rasteriser is slow to compile one.
pub(super) struct Pipelines {
    pub scene_layout: BindGroupLayout,
    pub light_layout: BindGroupLayout,
    device: Device,
    module: ShaderModule,
    quality: Quality,
    made: BTreeMap<Way, RenderPipeline>,
}

impl Pipelines {
    pub(super) fn new(device: &Device, quality: Quality) -> Self {
        let layout = |visibility, types: &[BindingType]| {
            let entry =
                |(&ty, binding)| BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            device.create_bind_group_layout(&BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            })
        };
        let uniform = BindingType::Buffer {
            ty: BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: TextureViewDimension::D2,
            multisampled: false,
        };
        let lights = [
            texture(TextureSampleType::Depth),
            BindingType::Sampler(SamplerBindingType::Comparison),
            texture(TextureSampleType::Float { filterable: true }),
            BindingType::Sampler(SamplerBindingType::Filtering),
        ];
        Self {
            scene_layout: layout(ShaderStages::VERTEX_FRAGMENT, &[uniform]),
            light_layout: layout(ShaderStages::FRAGMENT, &lights),
            module: device.create_shader_module(ShaderModuleDescriptor {
                label: None,
                source: ShaderSource::Wgsl(SOURCE.into()),
            }),
            device: device.clone(),
            quality,
            made: BTreeMap::new(),
        }
    }

    pub(super) fn get(&mut self, way: Way) -> &RenderPipeline {
        if !self.made.contains_key(&way) {
            self.made.insert(way, self.make(way));
        }
        &self.made[&way]
    }

    fn make(&self, way: Way) -> RenderPipeline {
        let module = &self.module;
        let (buffers, vertex, fragment) = way.shaders();
        let (has_pattern, has_sun) = match way {
            Way::Building(Shading::Opaque { has_pattern, has_sun }) => (has_pattern, has_sun),
            _ => (true, true),
        };
        let switches = [
            ("IS_FINE", self.quality == Quality::High),
            ("HAS_PATTERN", has_pattern),
            ("HAS_SUN", has_sun),
        ];
        let constants = &switches.map(|(name, is_on)| (name, f64::from(is_on)));
        let options = || PipelineCompilationOptions { constants, ..Default::default() };
        // The picture stays opaque, whatever is blended into it.
        let (blend, write_mask) = if way.blends() {
            (Some(BlendState::ALPHA_BLENDING), ColorWrites::COLOR)
        } else {
            (None, ColorWrites::ALL)
        };
        let targets = &[Some(ColorTargetState { format: PICTURE_FORMAT, blend, write_mask })];
        let layouts = [Some(&self.scene_layout), Some(&self.light_layout)];
        let (groups, format, count) = if fragment.is_some() {
            (2, DEPTH_FORMAT, self.quality.samples())
        } else {
            (1, SHADOW_FORMAT, 1)
        };
        let layout = PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &layouts[..groups],
            immediate_size: 0,
        };

        self.device.create_render_pipeline(&RenderPipelineDescriptor {
            label: Some(vertex),
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            vertex: VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: options(),
                buffers,
            },
            fragment: fragment.map(|name| FragmentState {
                module,
                entry_point: Some(name),
                compilation_options: options(),
                targets,
            }),
            primitive: PrimitiveState { cull_mode: Some(Face::Back), ..Default::default() },
            depth_stencil: Some(DepthStencilState {
                format,
                depth_write_enabled: Some(!way.blends()),
                depth_compare: Some(way.depth_test()),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: MultisampleState { count, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
