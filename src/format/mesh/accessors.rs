//! Reads the numbers of a glTF file's accessors. The `gltf` crate's own readers panic on a damaged file, and do not read
//! quantized meshes.

use std::cell::Cell;

use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::buffer::View;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Root};

/// The most numbers that are read from one file. Many accessors can share the same bytes, so its size is no limit.
const MOST_NUMBERS: usize = 1 << 26;

/// A glTF file, with its buffers.
pub struct Document {
    pub root: Root,
    buffers: Vec<Vec<u8>>,
    numbers_read: Cell<usize>,
}

/// An entry of one of the file's lists.
pub fn entry<'a, T>(list: &'a [T], index: Index<T>, noun: &str) -> Result<&'a T, String> {
    list.get(index.value()).ok_or_else(|| format!("is damaged: it has no {noun} {index}"))
}

fn number(bytes: &[u8], kind: ComponentType, is_normalized: bool) -> f32 {
    let (value, most) = match (kind, bytes) {
        (ComponentType::I8, &[byte]) => (f32::from(byte.cast_signed()), 127.0),
        (ComponentType::I16, &[low, high]) => (f32::from(i16::from_le_bytes([low, high])), 32_767.0),
        (ComponentType::F32, &[a, b, c, d]) => return f32::from_le_bytes([a, b, c, d]),
        _ => (
            bytes.iter().rfold(0_u32, |whole, byte| whole << 8 | u32::from(*byte)) as f32,
            256_f32.powi(bytes.len() as i32) - 1.0,
        ),
    };
    if is_normalized { (value / most).max(-1.0) } else { value }
}

impl Document {
    pub fn new(root: Root, buffers: Vec<Vec<u8>>) -> Self {
        Self { root, buffers, numbers_read: Cell::new(0) }
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub fn view(&self, index: Index<View>) -> Result<(&[u8], Option<usize>), String> {
        let view = entry(&self.root.buffer_views, index, "buffer view")?;
        let start = view.byte_offset.unwrap_or_default().0 as usize;
        let bytes = self
            .buffers
            .get(view.buffer.value())
            .and_then(|buffer| buffer.get(start..)?.get(..view.byte_length.0 as usize));
        let bytes = bytes.ok_or_else(|| {
            format!("is damaged or cut short: buffer view {index} runs past the end of its buffer")
        })?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|stride| *stride > 0)))
    }

    pub fn count(&self, index: Index<Accessor>) -> Result<usize, String> {
        Ok(entry(&self.root.accessors, index, "accessor")?.count.0 as usize)
    }

    /// The elements of an accessor. Components that it lacks are 1. Whole numbers are exact, because a model has fewer than
    /// 2^24 vertices.
    pub fn read<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f32; N]>, String> {
        let accessor = entry(&self.root.accessors, index, "accessor")?;
        let damaged = |cause: &str| format!("is damaged: accessor {index} {cause}");
        let (Valid(GenericComponentType(kind)), Valid(shape)) = (accessor.component_type, accessor.type_)
        else {
            return Err(damaged("has a type that glTF does not have"));
        };
        let (count, width) = (accessor.count.0 as usize, shape.multiplicity());
        if width != N && (width, N) != (3, 4) {
            return Err(damaged(&format!("has {width} numbers in each element, where {N} are needed")));
        }
        self.numbers_read.set(self.numbers_read.get().saturating_add(count.saturating_mul(N)));
        if self.numbers_read.get() > MOST_NUMBERS {
            return Err(format!(
                "has over {} million numbers in its meshes and clips, which is the limit",
                MOST_NUMBERS / 1_000_000
            ));
        }
        let elements =
            |view, offset: u64, count: usize, (kind, width, is_normalized): (ComponentType, usize, bool)| {
                let (bytes, stride) = self.view(view)?;
                let size = width * kind.size();
                let element = |number: usize| {
                    let own = bytes
                        .get(offset as usize..)?
                        .get(number.checked_mul(stride.unwrap_or(size))?..)?
                        .get(..size)?;
                    let mut numbers =
                        own.chunks(kind.size()).map(|bytes| self::number(bytes, kind, is_normalized));
                    Some(std::array::from_fn::<f32, N, _>(|_| numbers.next().unwrap_or(1.0)))
                };
                (0..count)
                    .map(element)
                    .collect::<Option<Vec<_>>>()
                    .ok_or_else(|| damaged("runs past the end of its data"))
            };
        let format = (kind, width, accessor.normalized);
        let mut all = match accessor.buffer_view {
            Some(view) => elements(view, accessor.byte_offset.unwrap_or_default().0, count, format)?,
            None => vec![[0.0; N]; count],
        };
        if let Some(sparse) = &accessor.sparse {
            let Valid(IndexComponentType(index_kind)) = sparse.indices.component_type else {
                return Err(damaged("has indices of no known type"));
            };
            let changed = count.min(sparse.count.0 as usize);
            let places = elements(
                sparse.indices.buffer_view,
                sparse.indices.byte_offset.0,
                changed,
                (index_kind, 1, false),
            )?;
            for (place, value) in places.into_iter().zip(elements(
                sparse.values.buffer_view,
                sparse.values.byte_offset.0,
                changed,
                format,
            )?) {
                *all.get_mut(place[0] as usize)
                    .ok_or_else(|| damaged("replaces an element that it does not have"))? = value;
            }
        }
        if all.as_flattened().iter().all(|number| number.is_finite()) {
            Ok(all)
        } else {
            Err(damaged("has numbers that are not finite"))
        }
    }
}
