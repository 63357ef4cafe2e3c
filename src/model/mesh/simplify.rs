//! Simplifies a mesh by vertex clustering: the vertices in each cell of a grid move to one point.

use foldhash::{HashMap, HashSet};
use glam::{IVec3, Vec3};

use super::vertex::Vertex;

/// Adds the vertices of a coarser mesh, and returns its indices. `cells` has the cell of each vertex that `indices` use.
/// Nothing is added if the result would be empty, or would have more than `most` indices.
pub fn cluster(
    vertices: &mut Vec<Vertex>,
    indices: &[u32],
    cells: &[IVec3],
    most: usize,
) -> Option<Vec<u32>> {
    // Vertices of different joints move apart, and so never merge.
    let mut numbers = HashMap::default();
    let mut sums: Vec<(Vec3, f32, Vertex)> = Vec::new();
    let clusters = Vec::from_iter(cells.iter().zip(&*vertices).map(|(cell, vertex)| {
        let number = *numbers.entry((*cell, vertex.joints[0])).or_insert_with(|| {
            sums.push((Vec3::ZERO, 0.0, *vertex));
            sums.len() - 1
        });
        sums[number].0 += vertex.position;
        sums[number].1 += 1.0;
        number
    }));
    let mut seen = HashSet::default();
    let kept = indices.as_chunks::<3>().0.iter().filter(|triangle| {
        let mut corners = triangle.map(|index| clusters[index as usize]);
        let [a, b, c] = corners;
        corners.rotate_left(usize::from(b < a.min(c)) + 2 * usize::from(c < a.min(b)));
        a != b && b != c && c != a && seen.insert(corners)
    });
    let kept =
        Some(Vec::from_iter(kept.flatten().copied())).filter(|kept| (1..=most).contains(&kept.len()))?;
    // A cluster keeps a vertex for each look, so that hard edges and the borders of colours stay sharp.
    let mut made = HashMap::default();
    let merged = kept.into_iter().map(|index| {
        let (own, cluster) = (vertices[index as usize], clusters[index as usize]);
        let look = (
            own.material,
            own.color,
            own.face,
            (1.5 * own.normal).round().as_ivec3(),
            (32.0 * own.uv).floor().as_ivec2(),
        );
        *made.entry((cluster, look)).or_insert_with(|| {
            let (sum, count, Vertex { joints, weights, .. }) = sums[cluster];
            vertices.push(Vertex { position: sum / count, joints, weights, ..own });
            vertices.len() as u32 - 1
        })
    });
    Some(merged.collect())
}
