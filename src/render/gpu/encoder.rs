//! Records a frame's commands, with neighbouring dispatches in one compute pass.

use super::device::Gpu;

/// A command encoder that leaves its compute pass open. wgpu takes longer to begin and end a pass than to record a dispatch.
pub struct Encoder {
    compute: Option<wgpu::ComputePass<'static>>,
    raw: wgpu::CommandEncoder,
}

impl Encoder {
    pub fn new(gpu: &Gpu) -> Self {
        Self { compute: None, raw: gpu.device.create_command_encoder(&Default::default()) }
    }

    /// Runs some workgroups of a pipeline. An empty dispatch is left out, because a browser logs a warning for it.
    pub fn dispatch(
        &mut self,
        pipeline: &wgpu::ComputePipeline,
        group: Option<&wgpu::BindGroup>,
        workgroups: glam::UVec2,
    ) {
        if workgroups.min_element() > 0 {
            self.bind(pipeline, group).dispatch_workgroups(workgroups.x, workgroups.y, 1);
        }
    }

    /// Runs as many workgroups as three words of a buffer say, from the byte `offset` on.
    pub fn dispatch_indirect(
        &mut self,
        pipeline: &wgpu::ComputePipeline,
        group: Option<&wgpu::BindGroup>,
        sizes: &wgpu::Buffer,
        offset: u64,
    ) {
        self.bind(pipeline, group).dispatch_workgroups_indirect(sizes, offset);
    }

    fn bind(
        &mut self,
        pipeline: &wgpu::ComputePipeline,
        group: Option<&wgpu::BindGroup>,
    ) -> &mut wgpu::ComputePass<'static> {
        let pass = self
            .compute
            .get_or_insert_with(|| self.raw.begin_compute_pass(&Default::default()).forget_lifetime());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, group, &[]);
        pass
    }

    /// Ends the compute pass, so that other commands can be recorded.
    pub fn raw(&mut self) -> &mut wgpu::CommandEncoder {
        self.compute = None;
        &mut self.raw
    }

    pub fn finish(mut self) -> wgpu::CommandBuffer {
        self.compute = None;
        self.raw.finish()
    }
}
