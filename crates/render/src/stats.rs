/// What a frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Draw calls sent to the GPU.
    pub batches: usize,
    /// Sprites, glyphs, shapes and pieces of polygons, once for each camera that drew them.
    pub instances: usize,
    /// Two for each instance, and those of meshes.
    pub triangles: usize,
    /// Four for each instance, and three for each triangle of a mesh.
    pub vertices: usize,
    /// Sprites and shapes left out because no camera saw them.
    pub culled: usize,
    /// Instances, meshes, uniforms and texels sent to the GPU.
    pub bytes_uploaded: usize,
}
