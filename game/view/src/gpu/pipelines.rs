//! The three ways of drawing: opaque boxes, the sky behind them, and see-through boxes.

use wgpu::*;

use crate::boxes::DrawnBox;

/// Colours are worked out as a screen shows them, so the target does no conversion.
pub const COLOUR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

pub(super) struct Pipelines {
    pub scene_layout: BindGroupLayout,
    pub opaque: RenderPipeline,
    pub sky: RenderPipeline,
    pub see_through: RenderPipeline,
    pub on_top: RenderPipeline,
}

impl Pipelines {
    pub(super) fn new(device: &Device) -> Self {
        let module = &device.create_shader_module(include_wgsl!("scene.wgsl"));
        let uniform = BindingType::Buffer {
            ty: BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let entries = &[BindGroupLayoutEntry {
            binding: 0,
            visibility: ShaderStages::VERTEX_FRAGMENT,
            ty: uniform,
            count: None,
        }];
        let scene_layout = device
            .create_bind_group_layout(&BindGroupLayoutDescriptor { label: Some("scene"), entries });
        let layout = device.create_pipeline_layout(&PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &[Some(&scene_layout)],
            immediate_size: 0,
        });

        let boxes = [Some(VertexBufferLayout {
            array_stride: size_of::<DrawnBox>() as u64,
            step_mode: VertexStepMode::Instance,
            attributes: &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x3, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4],
        })];
        let pipeline = |name: &str,
                        buffers: &[Option<VertexBufferLayout>],
                        blend: Option<BlendState>,
                        compare| {
            device.create_render_pipeline(&RenderPipelineDescriptor {
                label: Some(name),
                layout: Some(&layout),
                vertex: VertexState {
                    module,
                    entry_point: Some(&format!("{name}_vertex")),
                    compilation_options: Default::default(),
                    buffers,
                },
                fragment: Some(FragmentState {
                    module,
                    entry_point: Some(&format!("{name}_fragment")),
                    compilation_options: Default::default(),
                    targets: &[Some(ColorTargetState {
                        format: COLOUR_FORMAT,
                        blend,
                        write_mask: ColorWrites::ALL,
                    })],
                }),
                primitive: PrimitiveState { cull_mode: Some(Face::Back), ..Default::default() },
                depth_stencil: Some(DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(blend.is_none()),
                    depth_compare: Some(compare),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        Self {
            opaque: pipeline("box", &boxes, None, CompareFunction::GreaterEqual),
            sky: pipeline("sky", &[], None, CompareFunction::GreaterEqual),
            see_through: pipeline(
                "box",
                &boxes,
                Some(BlendState::ALPHA_BLENDING),
                CompareFunction::GreaterEqual,
            ),
            on_top: pipeline(
                "box",
                &boxes,
                Some(BlendState::ALPHA_BLENDING),
                CompareFunction::Always,
            ),
            scene_layout,
        }
    }
}
